/** The adapter for Spark 4.3. */
@NullMarked
package io.rowview.advice.spark.v4_3;

import org.jspecify.annotations.NullMarked;
