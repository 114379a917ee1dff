/**
 * The {@code delta} patch. This package is defined again for each copy of Delta Lake, and names
 * Delta's classes only in strings.
 */
@NullMarked
package io.rowview.advice.delta;

import org.jspecify.annotations.NullMarked;
