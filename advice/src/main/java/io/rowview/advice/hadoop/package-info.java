/** The adapter to Hadoop's output stream, for {@code verify}. */
@NullMarked
package io.rowview.advice.hadoop;

import org.jspecify.annotations.NullMarked;
