/** What differs between Spark's generations. */
@NullMarked
package io.rowview.advice.spark.version;

import org.jspecify.annotations.NullMarked;
