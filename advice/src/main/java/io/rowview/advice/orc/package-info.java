/** Spark's ORC format, and the adapters to ORC's writers, which have one generation. */
@NullMarked
package io.rowview.advice.orc;

import org.jspecify.annotations.NullMarked;
