/** Columns and parts of rows, shown as Spark's rows without a copy. */
@NullMarked
package io.rowview.engine.view;

import org.jspecify.annotations.NullMarked;
