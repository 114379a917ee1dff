package io.rowview.engine.decode;

/**
 * How far one column's reader is in its page and in its batch.
 *
 * @param rowId the next row's number
 * @param listCompleted whether the batch's last row is known to have ended
 */
public record Progress(
    long rowId,
    int valueOffset,
    int levelOffset,
    int leftInPage,
    int leftInBatch,
    boolean listCompleted) {
  Progress after(int rows, int entries, boolean completed) {
    return new Progress(
        rowId + rows,
        valueOffset + entries,
        levelOffset + entries,
        leftInPage - entries,
        leftInBatch - rows,
        listCompleted || completed);
  }
}
