/** Small helpers around Spark's public classes that link under both Scalas. */
@NullMarked
package io.rowview.engine.host;

import org.jspecify.annotations.NullMarked;
