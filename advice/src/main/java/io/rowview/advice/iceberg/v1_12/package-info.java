/** Iceberg 1.12. */
@NullMarked
package io.rowview.advice.iceberg.v1_12;

import org.jspecify.annotations.NullMarked;
