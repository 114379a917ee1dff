/** Where Spark's and Arrow's vectors keep their values. */
@NullMarked
package io.rowview.plan.vector;

import org.jspecify.annotations.NullMarked;
