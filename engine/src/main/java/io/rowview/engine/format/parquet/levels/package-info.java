/**
 * Repetition and definition levels, and the run-length encoding that dictionary ids share with
 * them.
 */
@NullMarked
package io.rowview.engine.format.parquet.levels;

import org.jspecify.annotations.NullMarked;
