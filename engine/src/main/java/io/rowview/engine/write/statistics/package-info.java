/** Gathers the counts and bounds that a table records of each file, a column at a time. */
@NullMarked
package io.rowview.engine.write.statistics;

import org.jspecify.annotations.NullMarked;
