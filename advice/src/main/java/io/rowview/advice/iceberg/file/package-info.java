/** One of Iceberg's Parquet data files, as the encoder writes it. */
@NullMarked
package io.rowview.advice.iceberg.file;

import org.jspecify.annotations.NullMarked;
