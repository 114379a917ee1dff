/** What one write task may do, what it has done, and the files that it has open. */
@NullMarked
package io.rowview.engine.task;

import org.jspecify.annotations.NullMarked;
