package io.rowview.engine.write;

import java.util.function.Function;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/**
 * A writer of Spark's that has had no row yet.
 *
 * @param opener makes another like it, on the file system of the given context
 */
public record OpenedFile(
    OutputWriter writer,
    StructType schema,
    TaskAttemptContext context,
    Function<TaskAttemptContext, OutputWriter> opener) {}
