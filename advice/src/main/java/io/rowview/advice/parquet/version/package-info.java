/** What differs between parquet-java's generations. */
@NullMarked
package io.rowview.advice.parquet.version;

import org.jspecify.annotations.NullMarked;
