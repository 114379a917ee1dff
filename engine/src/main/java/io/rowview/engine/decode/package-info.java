/**
 * Decodes Parquet pages into Spark's vectors in bulk. It throws no error of its own: whatever is
 * odd is left to Spark's reader.
 */
@NullMarked
package io.rowview.engine.decode;

import org.jspecify.annotations.NullMarked;
