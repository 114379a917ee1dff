/** Proves what a generated stage does, and reaches its batches and its sort. */
@NullMarked
package io.rowview.plan.stage;

import org.jspecify.annotations.NullMarked;
