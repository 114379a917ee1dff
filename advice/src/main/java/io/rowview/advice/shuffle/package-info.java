/** The hooks on Spark's exchange and on its writers and readers of shuffles. */
@NullMarked
package io.rowview.advice.shuffle;

import org.jspecify.annotations.NullMarked;
