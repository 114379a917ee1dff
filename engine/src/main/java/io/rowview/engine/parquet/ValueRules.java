package io.rowview.engine.parquet;

import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.types.StructType;

/**
 * What Spark's write support has been set to do with a file's values.
 *
 * @param isLegacy whether lists and decimals have the layout of Spark 1.4
 */
public record ValueRules(
    StructType schema,
    boolean isLegacy,
    LongUnaryOperator dateRebase,
    LongUnaryOperator timestampRebase,
    LongUnaryOperator int96Rebase) {}
