/** Encodes ORC from columns, through ORC's own file writer. */
@NullMarked
package io.rowview.engine.format.orc;

import org.jspecify.annotations.NullMarked;
