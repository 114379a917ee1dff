/** Finds the pieces in which parquet-java would hand a page to its codec. */
@NullMarked
package io.rowview.engine.format.parquet.pieces;

import org.jspecify.annotations.NullMarked;
