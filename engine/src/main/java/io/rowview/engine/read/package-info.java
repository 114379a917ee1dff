/** Turns batches and rows into columns. */
@NullMarked
package io.rowview.engine.read;

import org.jspecify.annotations.NullMarked;
