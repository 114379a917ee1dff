/**
 * Finds the source behind an iterator, and reaches the batches and the sort of a generated stage.
 */
@NullMarked
package io.rowview.plan.stage;

import org.jspecify.annotations.NullMarked;
