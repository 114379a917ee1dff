/** What the engine needs of Spark's description of a write, and of its data writer. */
@NullMarked
package io.rowview.engine.write.job;

import org.jspecify.annotations.NullMarked;
