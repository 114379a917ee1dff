/**
 * Encodes Parquet a column at a time, and leaves the cutting of pages and row groups to
 * parquet-java.
 */
@NullMarked
package io.rowview.engine.format.parquet;

import org.jspecify.annotations.NullMarked;
