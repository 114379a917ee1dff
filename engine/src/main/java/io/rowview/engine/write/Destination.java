package io.rowview.engine.write;

import io.rowview.report.TaskReport;

/** Where a task writes and how much, as Spark itself counts it, whether or not a patch runs. */
public interface Destination {
  /** The name that reports give the format. An encoder's patch has its format's name. */
  String fileFormat();

  /** Whether Spark sorts the rows by their files, in a sort that could be replaced. */
  boolean isPartitioned();

  /** About how many plain values each row of a file holds. */
  double valuesPerRow();

  /** The arguments are the encoders' counts, for a write that Spark does not count. */
  TaskReport.Output output(long encodedRows, long encodedFiles);
}
