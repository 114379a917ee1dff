package io.rowview.runtime;

import io.rowview.matrix.Patch;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the user asked for, by the agent's arguments and then by a session's settings. Bad input is
 * an {@link IllegalArgumentException} whose message names it and the valid choices.
 */
public record Settings(
    Set<Patch> chosen,
    Set<Patch> disabled,
    int writers,
    double verify,
    double control,
    Optional<Path> report,
    Optional<Path> matrix) {

  public static final int MOST_WRITERS = 64;
  public static final Settings DEFAULT =
      new Settings(
          EnumSet.allOf(Patch.class), Set.of(), 1, 0, 0, Optional.empty(), Optional.empty());

  public static final String SESSION_PREFIX = "spark.rowview.";

  /** The patches that are chosen and not disabled. */
  public Set<Patch> patches() {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    patches.addAll(chosen);
    patches.removeAll(disabled);
    return patches;
  }

  /** Applies {@code key=value,key=value}. A repeated key wins, except that disabling adds up. */
  public Settings withArguments(String arguments) {
    Settings settings = this;
    for (String argument : arguments.split(",", -1)) {
      if (argument.isBlank()) {
        continue;
      }
      int equals = argument.indexOf('=');
      if (equals < 0) {
        throw unknownArgument(argument.strip());
      }
      String key = argument.substring(0, equals).strip();
      settings = settings.with(key, key, argument.substring(equals + 1).strip());
    }
    return settings;
  }

  /**
   * Applies a session's settings, which cannot turn a patch on.
   *
   * @param session the settings under {@link #SESSION_PREFIX}, by their whole names
   */
  public Settings withSession(Map<String, String> session) {
    Settings settings = this;
    for (Map.Entry<String, String> setting : session.entrySet()) {
      String name = setting.getKey();
      String key = name.substring(SESSION_PREFIX.length()).toLowerCase(Locale.ROOT);
      String value = setting.getValue().strip();
      settings =
          switch (key) {
            case "disable", "verify", "control", "writers" ->
                value.isEmpty() ? settings : settings.with(key, name, value);
            case "enabled" ->
                parseSwitch(name, value) ? settings : settings.with("disable", name, "all");
            // These two are the plugin's.
            case "arguments", "attach" -> settings;
            default ->
                throw new IllegalArgumentException(
                    "unknown setting '"
                        + name
                        + "'; the settings under spark.rowview are enabled, disable, verify,"
                        + " control, writers, arguments and attach");
          };
    }
    return settings;
  }

  public Settings withMatrix(Optional<Path> file) {
    return new Settings(chosen, disabled, writers, verify, control, report, file);
  }

  private Settings with(String key, String name, String value) {
    return switch (key.toLowerCase(Locale.ROOT)) {
      case "patches" ->
          new Settings(
              parsePatches(name, value), disabled, writers, verify, control, report, matrix);
      case "disable" -> {
        Set<Patch> off = parsePatches(name, value);
        off.addAll(disabled);
        yield new Settings(chosen, off, writers, verify, control, report, matrix);
      }
      case "writers" ->
          new Settings(
              chosen, disabled, parseWriters(name, value), verify, control, report, matrix);
      case "verify" ->
          new Settings(
              chosen, disabled, writers, parseFraction(name, value), control, report, matrix);
      case "control" ->
          new Settings(
              chosen, disabled, writers, verify, parseFraction(name, value), report, matrix);
      case "report" ->
          new Settings(chosen, disabled, writers, verify, control, parseFile(name, value), matrix);
      case "matrix" -> withMatrix(parseFile(name, value));
      default -> throw unknownArgument(key);
    };
  }

  private static Set<Patch> parsePatches(String name, String value) {
    if (value.equalsIgnoreCase("all")) {
      return EnumSet.allOf(Patch.class);
    }
    Set<Patch> patches;
    try {
      patches = Patch.split(value);
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(name + ": " + unknown.getMessage(), unknown);
    }
    if (patches.isEmpty() && !value.equalsIgnoreCase("none")) {
      throw badValue(name, value, "all, none or some of " + Patch.join(DEFAULT.chosen));
    }
    return patches;
  }

  private static boolean parseSwitch(String name, String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "", "true" -> true;
      case "false" -> false;
      default -> throw badValue(name, value, "true or false");
    };
  }

  private static int parseWriters(String name, String value) {
    int writers;
    try {
      writers = Integer.parseInt(value);
    } catch (NumberFormatException notANumber) {
      writers = 0;
    }
    if (writers < 1 || writers > MOST_WRITERS) {
      throw badValue(name, value, "a whole number from 1 to " + MOST_WRITERS);
    }
    return writers;
  }

  private static double parseFraction(String name, String value) {
    double fraction;
    try {
      fraction = new BigDecimal(value).doubleValue();
    } catch (NumberFormatException notANumber) {
      fraction = -1;
    }
    if (fraction < 0 || fraction > 1) {
      throw badValue(name, value, "a fraction from 0 to 1, such as 0.01");
    }
    return fraction;
  }

  private static Optional<Path> parseFile(String name, String value) {
    if (value.isEmpty() || value.contains("://")) {
      throw badValue(name, value, "the path of a local file");
    }
    try {
      // No shell expands a tilde in the middle of a word.
      return Optional.of(
          value.startsWith("~/")
              ? Path.of(System.getProperty("user.home"), value.substring(2))
              : Path.of(value));
    } catch (InvalidPathException invalid) {
      throw badValue(name, value, "the path of a local file (" + invalid.getReason() + ")");
    }
  }

  private static IllegalArgumentException badValue(String name, String value, String valid) {
    return new IllegalArgumentException(name + " must be " + valid + ", not '" + value + "'");
  }

  private static IllegalArgumentException unknownArgument(String argument) {
    return new IllegalArgumentException(
        "unknown argument '"
            + argument
            + "'; the arguments are patches=A+B, disable=A+B, writers=N, verify=FRACTION,"
            + " control=FRACTION, report=FILE and matrix=FILE");
  }
}
