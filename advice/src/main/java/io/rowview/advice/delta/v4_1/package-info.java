/** The adapter for Delta Lake 4.1 and later. */
@NullMarked
package io.rowview.advice.delta.v4_1;

import org.jspecify.annotations.NullMarked;
