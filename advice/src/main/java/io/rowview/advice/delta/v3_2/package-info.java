/** The adapter for Delta Lake 3.2 and 3.3. */
@NullMarked
package io.rowview.advice.delta.v3_2;

import org.jspecify.annotations.NullMarked;
