/** Spark's projections outside generated stages, as in a window or in a MERGE. */
@NullMarked
package io.rowview.plan.projection;

import org.jspecify.annotations.NullMarked;
