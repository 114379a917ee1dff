package io.rowview.plan.rewrite;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.Token;
import org.codehaus.janino.TokenType;

/**
 * Java source as Janino's tokens. A slot of one of Spark's state arrays, such as {@code a[3]}, is
 * one token.
 */
final class Tokens {
  /** Those that may stand before a parenthesis or a variable's name. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "if",
          "else",
          "for",
          "while",
          "do",
          "switch",
          "case",
          "try",
          "catch",
          "synchronized",
          "return",
          "throw",
          "new",
          "instanceof",
          "assert");

  private Tokens() {}

  static boolean isKeyword(String token) {
    return KEYWORDS.contains(token);
  }

  static List<String> of(String source) {
    // The scanner resolves such an escape, and would resolve its result once more.
    Unproved.unless(!source.contains("\\u"), "a Unicode escape");
    List<String> tokens = new ArrayList<>();
    try {
      Scanner scanner = new Scanner(null, new StringReader(source));
      for (Token token = scanner.produce();
          token.type != TokenType.END_OF_INPUT;
          token = scanner.produce()) {
        if (token.type != TokenType.WHITE_SPACE
            && token.type != TokenType.C_STYLE_COMMENT
            && token.type != TokenType.C_PLUS_PLUS_STYLE_COMMENT) {
          tokens.add(token.value);
          joinSlot(tokens);
        }
      }
    } catch (IOException | CompileException malformed) {
      throw new Unproved("code that is not Java");
    }
    return tokens;
  }

  static boolean isStateArray(String token) {
    return token.contains("mutableStateArray_") || token.equals("references");
  }

  static boolean isName(String token) {
    return !token.isEmpty() && Character.isJavaIdentifierStart(token.charAt(0));
  }

  /** Spark numbers every name that it makes up. */
  static boolean isFresh(String token) {
    return isName(token)
        && token.contains("_")
        && (token.endsWith("]") || Character.isDigit(token.charAt(token.length() - 1)));
  }

  private static void joinSlot(List<String> tokens) {
    int name = tokens.size() - 4;
    if (name >= 0
        && tokens.get(name + 3).equals("]")
        && tokens.get(name + 1).equals("[")
        && isStateArray(tokens.get(name))
        && !tokens.get(name).endsWith("]")
        && tokens.get(name + 2).chars().allMatch(Character::isDigit)) {
      List<String> parts = tokens.subList(name, name + 4);
      String slot = String.join("", parts);
      parts.clear();
      tokens.add(slot);
    }
  }
}
