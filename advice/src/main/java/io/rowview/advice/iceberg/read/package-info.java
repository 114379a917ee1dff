/** Decodes the pages of Iceberg's Parquet files, in place of its readers of rows and of batches. */
@NullMarked
package io.rowview.advice.iceberg.read;

import org.jspecify.annotations.NullMarked;
