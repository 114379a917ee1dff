/** What a file format tells the engine, and what its encoder must do. */
@NullMarked
package io.rowview.engine.format;

import org.jspecify.annotations.NullMarked;
