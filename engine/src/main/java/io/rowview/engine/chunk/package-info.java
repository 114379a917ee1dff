/**
 * Decodes the column chunks of a Parquet row group into columns, for a library that reads the
 * pages.
 */
@NullMarked
package io.rowview.engine.chunk;

import org.jspecify.annotations.NullMarked;
