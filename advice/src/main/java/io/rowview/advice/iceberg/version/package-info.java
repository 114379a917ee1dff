/** What differs between generations of Iceberg. */
@NullMarked
package io.rowview.advice.iceberg.version;

import org.jspecify.annotations.NullMarked;
