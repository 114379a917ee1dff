/** The adapter for Spark 3.5. */
@NullMarked
package io.rowview.advice.spark.v3_5;

import org.jspecify.annotations.NullMarked;
