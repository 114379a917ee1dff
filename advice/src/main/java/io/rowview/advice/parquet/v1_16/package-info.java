/** The adapter for parquet-java 1.16 and later. */
@NullMarked
package io.rowview.advice.parquet.v1_16;

import org.jspecify.annotations.NullMarked;
