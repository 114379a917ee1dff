/**
 * The {@code iceberg} patch, and the reports of Iceberg's write tasks. This package and those
 * beneath it are defined once for each copy of Iceberg, with the names of its own parquet-java.
 */
@NullMarked
package io.rowview.advice.iceberg;

import org.jspecify.annotations.NullMarked;
