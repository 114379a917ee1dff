/** Iceberg 1.8 to 1.11. */
@NullMarked
package io.rowview.advice.iceberg.v1_8;

import org.jspecify.annotations.NullMarked;
