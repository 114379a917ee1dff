/** The advice that is inlined into Spark's write task. It has no logic, and calls only the gate. */
@NullMarked
package io.rowview.advice.spark.hook;

import org.jspecify.annotations.NullMarked;
