/** Packs chosen rows of columns into bytes, to be stored or handed to another thread. */
@NullMarked
package io.rowview.engine.spill.segment;

import org.jspecify.annotations.NullMarked;
