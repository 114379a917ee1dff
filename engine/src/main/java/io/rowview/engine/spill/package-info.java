/** Runs of rows in pages of the task's memory, and the file to which they spill. */
@NullMarked
package io.rowview.engine.spill;

import org.jspecify.annotations.NullMarked;
