/** Where Spark's and Arrow's vectors keep their values. */
@NullMarked
package io.rowview.advice.spark.vector;

import org.jspecify.annotations.NullMarked;
