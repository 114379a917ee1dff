/** One write of one task, and what the engine needs of Spark's description of it. */
@NullMarked
package io.rowview.engine.write;

import org.jspecify.annotations.NullMarked;
