/** Fills ORC's row batch a column at a time. */
@NullMarked
package io.rowview.engine.orc.fill;

import org.jspecify.annotations.NullMarked;
