/** Chooses how a write's input is read and arranged, and leads it to the router. */
@NullMarked
package io.rowview.engine.write.input;

import org.jspecify.annotations.NullMarked;
