/**
 * The one model that all steps share: a node of a schema as plain arrays, and the sinks that take
 * it.
 */
@NullMarked
package io.rowview.engine.column;

import org.jspecify.annotations.NullMarked;
