/** The patch that finds the size of Arrow's batches sooner. */
@NullMarked
package io.rowview.advice.arrow;

import org.jspecify.annotations.NullMarked;
