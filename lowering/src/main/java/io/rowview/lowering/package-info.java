/** Rewrites the jar's classes for Java 11, so that the source can keep Java 17's language. */
@NullMarked
package io.rowview.lowering;

import org.jspecify.annotations.NullMarked;
