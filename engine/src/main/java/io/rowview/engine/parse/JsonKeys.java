package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one struct by their names. Records mostly keep one order of names, so each
 * key remembers the one that followed it last, and that is tried first.
 */
final class JsonKeys {
  static final int UNREAD = -1;

  /** Of the names that the schema lacks, so many are remembered. */
  private static final int MOST_UNREAD = 256;

  /** A name as a record has spelled it, with its quotes. */
  static final class Key {
    final int field;
    private final Spelling spelling;
    private @Nullable Key next;

    private Key(int field, byte[] spelling) {
      this.field = field;
      this.spelling = new Spelling(spelling);
    }
  }

  /** Stands before the first name of an object. */
  final Key start = new Key(UNREAD, new byte[0]);

  /** Where the name ends that was last found. */
  int end;

  private final BytesDictionary names = new BytesDictionary();
  private final int fieldCount;
  private final Key forgotten = new Key(UNREAD, new byte[0]);
  private @Nullable Key[] keys;

  JsonKeys(StructType struct) {
    for (String name : struct.fieldNames()) {
      byte[] bytes = name.getBytes(UTF_8);
      names.idOf(bytes, 0, bytes.length);
    }
    fieldCount = struct.length();
    keys = new Key[fieldCount];
  }

  /** The key whose name begins here; nothing if it is odd. */
  @Nullable Key find(Key previous, JsonScanner scanner, int at) {
    Key guess = previous.next;
    // The second guess is right where a record leaves out a null.
    for (int tries = 0; tries < 2 && guess != null; tries++, guess = guess.next) {
      if (guess.spelling.isAt(scanner.bytes, at, scanner.limit)) {
        end = at + guess.spelling.bytes.length;
        return guess;
      }
    }
    return lookUp(previous, scanner, at);
  }

  private @Nullable Key lookUp(Key previous, JsonScanner scanner, int at) {
    end = scanner.name(at);
    if (end == RecordParser.ODD) {
      return null;
    }
    boolean hasRoom = names.size() < fieldCount + MOST_UNREAD;
    int id = names.idOf(scanner.text, scanner.textFrom, scanner.textTo - scanner.textFrom, hasRoom);
    if (id < 0) {
      return forgotten;
    } else if (id >= keys.length) {
      keys = Arrays.copyOf(keys, RawArrays.grown(keys.length, id + 1));
    }
    Key key = keys[id];
    if (key == null) {
      key = new Key(id < fieldCount ? id : UNREAD, Arrays.copyOfRange(scanner.bytes, at, end));
      keys[id] = key;
    }
    previous.next = key;
    return key;
  }
}
