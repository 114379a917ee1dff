/** Puts a format's encoder behind a writer that Spark has opened. */
@NullMarked
package io.rowview.engine.write.encode;

import org.jspecify.annotations.NullMarked;
