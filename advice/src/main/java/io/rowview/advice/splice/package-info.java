/** The hooks by which rows are spliced together in Spark's stages and projections. */
@NullMarked
package io.rowview.advice.splice;

import org.jspecify.annotations.NullMarked;
