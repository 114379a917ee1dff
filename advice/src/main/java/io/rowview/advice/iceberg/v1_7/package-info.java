/** Iceberg 1.7. */
@NullMarked
package io.rowview.advice.iceberg.v1_7;

import org.jspecify.annotations.NullMarked;
