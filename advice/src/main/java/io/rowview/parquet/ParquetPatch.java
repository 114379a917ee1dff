package io.rowview.parquet;

import io.rowview.column.Shape;
import io.rowview.encode.EncodedFile;
import io.rowview.encode.FileSink;
import io.rowview.host.SparkWriteSupport;
import io.rowview.host.StockParquetWriter;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import io.rowview.verify.Twins;
import io.rowview.verify.VerifiedFile;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;

/** Decides, for each Parquet file that Spark opens, whether our encoder writes it. */
public final class ParquetPatch {
  /** Below this, parquet-java fails on its first page of ids. */
  private static final int SMALLEST_DICTIONARY = 64;

  private ParquetPatch() {}

  /** Spark has built this {@code ParquetOutputWriter}, and has not yet given it a row. */
  public static void opened(Object writer) {
    WriteTask.current()
        .filter(task -> task.allows(Patch.PARQUET) && !Twins.isOpening())
        .ifPresent(task -> takeOver((ParquetOutputWriter) writer, task));
  }

  public static Optional<FileSink> encoderOf(OutputWriter writer) {
    return writer.getClass() == ParquetOutputWriter.class
            && StockParquetWriter.recordWriterOf((ParquetOutputWriter) writer)
                instanceof EncodingRecordWriter encoder
        ? Optional.of(encoder.file)
        : Optional.empty();
  }

  private static void takeOver(ParquetOutputWriter writer, WriteTask task) {
    StockParquetWriter stock = new StockParquetWriter(writer);
    Optional<Refusal> refusal = refusal(stock);
    if (refusal.isPresent()) {
      task.declined(refusal.get(), Patch.PARQUET);
      return;
    }
    Optional<Twin> twin =
        Twins.ofParquet(task, Patch.PARQUET, writer, stock.sparkWriteSupport().schema());
    if (twin.isEmpty()) {
      return;
    }
    ParquetEncoder encoder = task.state(EncoderPool.class, () -> new EncoderPool(task)).take(stock);
    encoder.open(stock);
    Shape row = Shape.of(stock.sparkWriteSupport().schema()).orElseThrow();
    stock.divertTo(
        new EncodingRecordWriter(
            VerifiedFile.of(new EncodedFile(task, writer.path(), row, encoder), twin.get())));
    task.used(Patch.PARQUET);
  }

  private static Optional<Refusal> refusal(StockParquetWriter stock) {
    if (!stock.hasSparkWriteSupport()) {
      return Refusal.of(Reason.CUSTOM_WRITE_SUPPORT, stock.writeSupportName());
    }
    if (stock.writerVersion() != WriterVersion.PARQUET_1_0) {
      return Refusal.of(Reason.V2_PAGES, "parquet.writer.version");
    }

    if (stock.dictionaryPageSize() < SMALLEST_DICTIONARY) {
      return Refusal.of(Reason.BAD_SETTING, "parquet.dictionary.page.size");
    }
    SparkWriteSupport spark = stock.sparkWriteSupport();
    if (spark.shredsVariants()) {
      return Refusal.of(Reason.VARIANT_SHREDDING, "spark.sql.variant.writeShredding.enabled");
    }
    List<ColumnDescriptor> columns = stock.schema().getColumns();
    if (new HashSet<>(columns).size() < columns.size()) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, "a struct with two fields of one name");
    }
    return Shape.obstacle(spark.schema())
        .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type))
        .or(
            () ->
                stock
                    .unknownPart()
                    .map(
                        name ->
                            new Refusal(
                                Reason.UNKNOWN_BUILD, "parquet-java writes with a " + name)));
  }
}
