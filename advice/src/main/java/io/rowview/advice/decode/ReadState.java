package io.rowview.advice.decode;

import io.rowview.engine.decode.Progress;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;

/** What Spark's reader of one column knows of its page and its batch. */
@Serves(Patch.SCAN)
final class ReadState {
  private static final String STATE = DecodeAdvice.PARQUET + "ParquetReadState";
  private static final HostField PRESENT = HostField.of(STATE, "maxDefinitionLevel");
  private static final HostField ROW_ID = HostField.of(STATE, "rowId");
  private static final HostField VALUE_OFFSET = HostField.of(STATE, "valueOffset");
  private static final HostField LEVEL_OFFSET = HostField.of(STATE, "levelOffset");
  private static final HostField LEFT_IN_PAGE = HostField.of(STATE, "valuesToReadInPage");
  private static final HostField LEFT_IN_BATCH = HostField.of(STATE, "rowsToReadInBatch");
  private static final HostField LIST_COMPLETED = HostField.of(STATE, "lastListCompleted");
  private static final HostField SKIPPING = HostField.of(STATE, "shouldSkip");
  private static final HostField RANGES = HostField.of(STATE, "rowRanges");
  private static final HostMethod RANGE_START = HostMethod.of(STATE, "currentRangeStart");
  private static final HostMethod RANGE_END = HostMethod.of(STATE, "currentRangeEnd");

  private ReadState() {}

  static int presentLevel(Object state) {
    return PRESENT.getInt(state);
  }

  static Progress progress(Object state) {
    return new Progress(
        (Long) ROW_ID.get(state),
        VALUE_OFFSET.getInt(state),
        LEVEL_OFFSET.getInt(state),
        LEFT_IN_PAGE.getInt(state),
        LEFT_IN_BATCH.getInt(state),
        (Boolean) LIST_COMPLETED.get(state));
  }

  static void advance(Object state, Progress progress) {
    ROW_ID.set(state, progress.rowId());
    VALUE_OFFSET.setInt(state, progress.valueOffset());
    LEVEL_OFFSET.setInt(state, progress.levelOffset());
    LEFT_IN_PAGE.setInt(state, progress.leftInPage());
    LEFT_IN_BATCH.setInt(state, progress.leftInBatch());
    LIST_COMPLETED.set(state, progress.listCompleted());
  }

  /** A filter may have ruled out rows by the file's column index. */
  static boolean wantsEveryRow(Object state, Progress progress) {
    long rows = Math.min(progress.leftInBatch(), progress.leftInPage());
    return RANGES.getOrNull(state) == null
        || (!(Boolean) SKIPPING.get(state)
            && (Long) RANGE_START.call(state) <= progress.rowId()
            && (Long) RANGE_END.call(state) >= progress.rowId() + rows - 1);
  }
}
