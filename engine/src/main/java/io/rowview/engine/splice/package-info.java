/** Moves runs of fields from one unsafe row into another, as words. */
@NullMarked
package io.rowview.engine.splice;

import org.jspecify.annotations.NullMarked;
