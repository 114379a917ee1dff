package io.rowview.advice.decode;

import io.rowview.engine.task.Tasks;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Leads Spark's Parquet reader to its task's decoder, if the task has one. */
public final class DecodeEntry implements DecodeGate {
  private final Supplier<@Nullable TaskDecoder> decoders;

  public DecodeEntry(Tasks tasks) {
    this.decoders = TaskDecoder.finder(tasks);
  }

  @Override
  public void columnOpened(Object pageReader) {
    TaskDecoder decoder = decoders.get();
    if (decoder != null) {
      decoder.columnOpened(pageReader);
    }
  }

  @Override
  public @Nullable Object decodePiece(Object levelReader, Object[] arguments) {
    TaskDecoder decoder = decoders.get();
    return decoder == null ? null : decoder.decodePiece(levelReader, arguments);
  }

  @Override
  public @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions) {
    TaskDecoder decoder = decoders.get();
    return decoder == null ? null : decoder.assemble(column, vector, repetitions, definitions);
  }
}
