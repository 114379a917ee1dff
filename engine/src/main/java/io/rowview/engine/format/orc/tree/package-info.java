/** Faster stand-ins for ORC's column writers, run-length encoder and dictionary. */
@NullMarked
package io.rowview.engine.format.orc.tree;

import org.jspecify.annotations.NullMarked;
