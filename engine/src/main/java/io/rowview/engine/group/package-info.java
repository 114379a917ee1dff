/**
 * Brings the rows of each key together in the order of Spark's sort, and spills them if need be.
 */
@NullMarked
package io.rowview.engine.group;

import org.jspecify.annotations.NullMarked;
