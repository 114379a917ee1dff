package io.rowview.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import io.rowview.runtime.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command prints, as text or as JSON. Other people's text cannot steer the terminal. */
final class Output {
  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec command;

  boolean wantsJson() {
    return json;
  }

  void json(JsonElement result) {
    String text =
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(result);
    text.lines().map(Output::ascii).forEach(this::line);
  }

  /** Escaped, JSON keeps its text whatever the terminal's character set. */
  private static String ascii(String json) {
    return json.chars()
        .mapToObj(unit -> unit < 0x80 ? Character.toString(unit) : String.format("\\u%04x", unit))
        .collect(Collectors.joining());
  }

  void line(String text) {
    command.commandLine().getOut().println(Log.printable(text));
  }

  /** Goes to standard error, so that the result alone can be piped. */
  void progress(String text) {
    command.commandLine().getErr().println(Log.printable(text));
  }

  void table(List<List<String>> rows) {
    aligned(rows).forEach(this::line);
  }

  static List<String> aligned(List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        cells.add(row.get(column) + " ".repeat(widths[column] - row.get(column).length()));
      }
      lines.add(("  " + String.join("  ", cells)).stripTrailing());
    }
    return lines;
  }
}
