/** Adapters to parquet-java's record, column and file writers. They know nothing of Spark. */
@NullMarked
package io.rowview.advice.parquet.writer;

import org.jspecify.annotations.NullMarked;
