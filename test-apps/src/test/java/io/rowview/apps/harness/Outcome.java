package io.rowview.apps.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.compare.ReportLine;
import io.rowview.compare.WrittenFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;

/** All that a user can see of one write. The error is null if it succeeded. */
public record Outcome(Path folder, Throwable error, Events events, List<ReportLine> report) {
  public SortedMap<String, String> files() throws IOException {
    return RepeatableBytes.digests(folder);
  }

  /** Without what readers skip, such as the folders of attempts that never committed. */
  public SortedMap<String, String> visibleFiles() throws IOException {
    return WrittenFiles.in(folder).without("_").without(".").digests(RepeatableBytes.CONTENT);
  }

  /** The lines of the tasks that write files, without those that only parse or shuffle. */
  public List<ReportLine> writes() {
    return report.stream().filter(ReportLine::isWrite).toList();
  }

  public Outcome assertSucceeded() {
    if (error != null) {
      throw new AssertionError("the write to " + folder + " failed", error);
    }
    return this;
  }

  public Outcome assertFailedWith(String text) {
    assertThat(error).as("the error of the write to %s", folder).hasStackTraceContaining(text);
    return this;
  }

  /** The report meets the write's expectations, and not for want of lines. */
  public Outcome assertTookPathOf(Write write) {
    List<ReportLine> tasks = writes().isEmpty() ? report : writes();
    List<ReportLine> lines =
        tasks.stream()
            .filter(line -> error != null || tasks.size() == 1 || line.number("rows") > 0)
            .toList();
    if (!write.expectations.isEmpty()) {
      assertThat(lines).as("tasks with rows, in %s", report).isNotEmpty();
    }
    write.expectations.forEach(lines::forEach);
    return this;
  }

  /** Each cause's class, with Spark's error class. Messages hold paths and task ids. */
  @SuppressWarnings("deprecation") // Its successor is missing from Spark 3.5.
  public List<String> errorClasses() {
    return ExceptionUtils.getThrowableList(error).stream()
        .map(
            cause ->
                cause.getClass().getName()
                    + (cause instanceof SparkThrowable known ? " " + known.getErrorClass() : ""))
        .toList();
  }
}
