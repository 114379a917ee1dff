/**
 * Has Spark's own code redo a task, and compares the routes of its rows and the bytes of its files.
 */
@NullMarked
package io.rowview.engine.verify;

import org.jspecify.annotations.NullMarked;
