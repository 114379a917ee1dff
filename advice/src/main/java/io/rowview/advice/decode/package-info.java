/** The scan patch: hands pieces of pages from Spark's vectorized Parquet reader to the engine. */
@NullMarked
package io.rowview.advice.decode;

import org.jspecify.annotations.NullMarked;
