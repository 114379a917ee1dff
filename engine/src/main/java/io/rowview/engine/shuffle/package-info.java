/**
 * Writes and reads the shuffle of Spark SQL's rows, a block of rows at a time. A partition's bytes
 * are Spark's: each unsafe row behind its size, which is a big-endian int.
 */
@NullMarked
package io.rowview.engine.shuffle;

import org.jspecify.annotations.NullMarked;
