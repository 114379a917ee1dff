/** The adapter for Spark 4.1.0 and 4.1.1. */
@NullMarked
package io.rowview.advice.spark.v4_1;

import org.jspecify.annotations.NullMarked;
