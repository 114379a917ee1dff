package io.rowview.cli;

import io.rowview.logs.Skipped;
import io.rowview.page.Html;
import io.rowview.page.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a summary as text, as JSON or as a page. */
final class SheetOutput {
  @Mixin private Output output = new Output();

  @Option(names = "--html", description = "Print the result as one page of HTML, with a chart.")
  private boolean html;

  /** Fails before any input is read. */
  void requireOneForm() throws IOException {
    if (html && output.wantsJson()) {
      throw new IOException("give --json or --html, and not both");
    }
  }

  void print(Supplier<Sheet> sheet, Output.JsonSource members, Skipped skipped) throws IOException {
    if (output.wantsJson()) {
      output.json(
          json -> {
            members.writeTo(json.beginObject());
            skipped.writeMembers(json);
            json.endObject();
          });
    } else if (html) {
      Html.page(sheet.get()).lines().forEach(output::line);
    } else {
      List<Sheet.Part> parts = sheet.get().parts();
      for (int i = 0; i < parts.size(); i++) {
        if (i > 0) {
          output.line("");
        }
        print(parts.get(i));
      }
    }
  }

  private void print(Sheet.Part part) {
    output.line(part.heading());
    part.sentences().forEach(sentence -> output.line("  " + sentence));
    if (part.rows().isEmpty()) {
      return;
    }
    List<List<String>> cells = new ArrayList<>(List.of(part.heads()));
    part.rows().forEach(row -> cells.add(row.cells().stream().map(Sheet.Cell::text).toList()));
    List<String> lines = Output.aligned(cells);
    output.line(lines.get(0));
    for (int i = 0; i < part.rows().size(); i++) {
      output.line(lines.get(i + 1));
      part.rows().get(i).notes().forEach(note -> output.line("      " + note));
    }
  }
}
