/** The {@code fills} patch: bulk fills for Spark's vectors. */
@NullMarked
package io.rowview.advice.spark.fills;

import org.jspecify.annotations.NullMarked;
