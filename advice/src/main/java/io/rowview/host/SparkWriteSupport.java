package io.rowview.host;

import java.lang.reflect.Field;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** The settings that Spark's {@code ParquetWriteSupport} has taken for a file. */
public final class SparkWriteSupport {
  private static final Field SCHEMA = field("schema");
  private static final Field LEGACY = field("writeLegacyParquetFormat");
  private static final Field DATE_REBASE = field("dateRebaseFunc");
  private static final Field TIMESTAMP_REBASE = field("timestampRebaseFunc");
  private static final Field INT96_REBASE = field("int96RebaseFunc");

  /** From Spark 4.0 on. */
  private static final Optional<Field> SHREDDED_SCHEMA =
      Private.optionalField(ParquetWriteSupport.class, "shreddedSchema");

  private final ParquetWriteSupport support;

  SparkWriteSupport(ParquetWriteSupport support) {
    this.support = support;
  }

  public StructType schema() {
    return (StructType) Private.get(SCHEMA, support);
  }

  public boolean shredsVariants() {
    return SHREDDED_SCHEMA.isPresent()
        && !Private.get(SHREDDED_SCHEMA.get(), support).equals(schema());
  }

  public boolean isLegacy() {
    return (Boolean) Private.get(LEGACY, support);
  }

  public LongUnaryOperator dateRebase() {
    Function1<?, ?> rebase = (Function1<?, ?>) Private.get(DATE_REBASE, support);
    return days -> rebase.apply$mcII$sp((int) days);
  }

  public LongUnaryOperator timestampRebase() {
    return ((Function1<?, ?>) Private.get(TIMESTAMP_REBASE, support))::apply$mcJJ$sp;
  }

  public LongUnaryOperator int96Rebase() {
    return ((Function1<?, ?>) Private.get(INT96_REBASE, support))::apply$mcJJ$sp;
  }

  private static Field field(String name) {
    return Private.field(ParquetWriteSupport.class, name);
  }
}
