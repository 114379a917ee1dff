package io.rowview.cli;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Optional;

/** The lines that a user pastes to switch rowview on, quoted for a POSIX shell and for Spark. */
record Recipe(Path jar, Optional<Path> matrix) {

  private Optional<String> arguments() {
    return matrix.map(file -> "matrix=" + file.toAbsolutePath().normalize());
  }

  private String javaOption() {
    String option = "-javaagent:" + jar + arguments().map(text -> "=" + text).orElse("");
    // Spark splits Java options at spaces, and reads quotes and backslashes much as a shell does.
    return isPlain(option) ? option : '"' + option.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  String cluster() {
    return "--conf " + quoted("spark.executor.extraJavaOptions=" + javaOption());
  }

  String local() {
    return "--conf " + quoted("spark.driver.extraJavaOptions=" + javaOption());
  }

  String plugin() {
    return "--jars "
        + quoted(jar.toString())
        + " --conf spark.plugins=io.rowview.RowviewPlugin"
        + arguments()
            .map(text -> " --conf " + quoted("spark.rowview.arguments=" + text))
            .orElse("");
  }

  void print(Output output) {
    output.line(
        "On a cluster, with these paths on every executor, add to spark-submit or pyspark:");
    output.line("  " + cluster());
    output.line("In local mode:");
    output.line("  " + local());
    output.line("Or anywhere, with no JVM flag and a summary of each write in the driver's log:");
    output.line("  " + plugin());
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("cluster", cluster());
    json.addProperty("local", local());
    json.addProperty("plugin", plugin());
    return json;
  }

  static String quoted(String word) {
    return isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static boolean isPlain(String word) {
    return word.matches("[\\w./:=+,@%-]+");
  }
}
