/** Spark's Parquet format, with its hooks and its cases to certify. */
@NullMarked
package io.rowview.advice.parquet;

import org.jspecify.annotations.NullMarked;
