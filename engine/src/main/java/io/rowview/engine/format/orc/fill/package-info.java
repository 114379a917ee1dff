/** Fills ORC's row batch a column at a time. */
@NullMarked
package io.rowview.engine.format.orc.fill;

import org.jspecify.annotations.NullMarked;
