package io.rowview.summary;

import io.rowview.report.TaskReport;

/**
 * The tasks of one stage, once it is known what became of its query.
 *
 * @param latest the report of the task that ended last
 * @param query the id of its SQL execution, or -1
 * @param table the one that it wrote, or that its query went on to write
 * @param failed whether its job or its commit failed, so that nothing of it was written
 */
public record StageWork(
    TaskReport latest, long query, TableNames.Known table, boolean failed, Tally tally) {
  public boolean isWrite() {
    return latest.isWrite();
  }

  public boolean hasTable() {
    return isWrite() || !table.equals(TableNames.Known.NONE);
  }
}
