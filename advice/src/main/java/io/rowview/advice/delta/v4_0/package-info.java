/** The adapter for Delta Lake 4.0. */
@NullMarked
package io.rowview.advice.delta.v4_0;

import org.jspecify.annotations.NullMarked;
