package io.rowview.plan.scan;

import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** The RDD beneath a scan of files. Each task has one of its own. */
@Serves({Patch.VIEWS, Patch.PARSE})
record ScannedFiles(FileScanRDD rdd) {
  private static final HostField READ_FUNCTION = HostField.of(FileScanRDD.class, "readFunction");
  private static final HostField METADATA_COLUMNS =
      HostField.of(FileScanRDD.class, "metadataColumns");

  /** Nothing unless this very class of Spark's formats has made the function that reads a file. */
  static Optional<ScannedFiles> beneath(RDD<?> scan, String format) {
    return Optional.of(Closures.parentOf(scan))
        .filter(parent -> parent.getClass() == FileScanRDD.class)
        .map(parent -> new ScannedFiles((FileScanRDD) parent))
        .filter(files -> files.readFunction().getClass().getName().startsWith(format + "$$"));
  }

  @SuppressWarnings("unchecked") // It takes a file, and gives an iterator.
  Function1<Object, Object> readFunction() {
    return (Function1<Object, Object>) READ_FUNCTION.get(rdd);
  }

  void readWith(Object function) {
    READ_FUNCTION.set(rdd, function);
  }

  /** The files' columns, and then the partition columns. */
  StructType schema() {
    return rdd.readSchema();
  }

  /** Those, and then the constant columns that {@code _metadata} is made of. */
  StructType schemaWithMetadata() {
    StructType schema = schema();
    for (Attribute column : Seqs.toList(METADATA_COLUMNS.get(rdd), Attribute.class)) {
      schema = schema.add(column.name(), column.dataType());
    }
    return schema;
  }

  boolean addsMetadata() {
    return !Seqs.toList(METADATA_COLUMNS.get(rdd), Object.class).isEmpty();
  }
}
