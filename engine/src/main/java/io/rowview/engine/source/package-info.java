/** The one interface for all that yields a task's rows, as columns where it can. */
@NullMarked
package io.rowview.engine.source;

import org.jspecify.annotations.NullMarked;
