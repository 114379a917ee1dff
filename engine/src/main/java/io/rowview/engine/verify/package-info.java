/** Decorators that have Spark's own code redo a task, and compare the results. */
@NullMarked
package io.rowview.engine.verify;

import org.jspecify.annotations.NullMarked;
