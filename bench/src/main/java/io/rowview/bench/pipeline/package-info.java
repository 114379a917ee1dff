/** A whole pipeline, from text to an aggregate, in one JVM and from a cold start. */
@NullMarked
package io.rowview.bench.pipeline;

import org.jspecify.annotations.NullMarked;
