package io.rowview.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;

/** A finished command, run in this JVM. */
record Run(int exit, String out, String err) {
  static Run of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Run(exit, out.toString(), err.toString());
  }

  JsonObject json() {
    assertThat(exit).as(err).isZero();
    return JsonParser.parseString(out).getAsJsonObject();
  }

  void assertBadUsage(String message) {
    assertThat(exit).isEqualTo(Main.BAD_USAGE);
    assertThat(err).contains(message).doesNotContain("Exception");
  }
}
