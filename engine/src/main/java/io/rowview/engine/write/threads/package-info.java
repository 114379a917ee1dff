/** Writes a task's files one after another, or each on a thread of its own. */
@NullMarked
package io.rowview.engine.write.threads;

import org.jspecify.annotations.NullMarked;
