/** The adapter for Spark 4.0 and later. */
@NullMarked
package io.rowview.advice.spark.v4_0;

import org.jspecify.annotations.NullMarked;
