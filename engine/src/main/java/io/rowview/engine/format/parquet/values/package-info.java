/** A column's values as plain or dictionary pages, with their bounds. */
@NullMarked
package io.rowview.engine.format.parquet.values;

import org.jspecify.annotations.NullMarked;
