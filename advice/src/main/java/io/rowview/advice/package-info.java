/** The list of all advice, and the entry that Spark's gate leads to. */
@NullMarked
package io.rowview.advice;

import org.jspecify.annotations.NullMarked;
