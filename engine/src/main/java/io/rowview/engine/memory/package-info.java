/** The task's budget for our buffers, and our claims on Spark's memory manager. */
@NullMarked
package io.rowview.engine.memory;

import org.jspecify.annotations.NullMarked;
