/** Spark's text formats. */
@NullMarked
package io.rowview.advice.text;

import org.jspecify.annotations.NullMarked;
