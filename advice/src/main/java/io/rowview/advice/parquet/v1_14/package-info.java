/** The adapter for parquet-java 1.14 and later. */
@NullMarked
package io.rowview.advice.parquet.v1_14;

import org.jspecify.annotations.NullMarked;
