/** Adapters to Spark's write task, its description and its data writers. */
@NullMarked
package io.rowview.advice.spark.write;

import org.jspecify.annotations.NullMarked;
