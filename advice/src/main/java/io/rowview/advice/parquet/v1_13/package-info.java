/** The adapter for parquet-java 1.13. */
@NullMarked
package io.rowview.advice.parquet.v1_13;

import org.jspecify.annotations.NullMarked;
