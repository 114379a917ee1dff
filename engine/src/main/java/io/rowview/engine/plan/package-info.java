/** Chooses how a task's rows are read, and pushes them into the router. */
@NullMarked
package io.rowview.engine.plan;

import org.jspecify.annotations.NullMarked;
