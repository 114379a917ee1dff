/** The hooks on the sorts that stay Spark's, such as those in front of a join or a window. */
@NullMarked
package io.rowview.advice.sort;

import org.jspecify.annotations.NullMarked;
