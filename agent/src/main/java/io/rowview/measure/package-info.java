/** Measures the saving, from the tasks that {@code control} drew to run stock and their peers. */
@NullMarked
package io.rowview.measure;

import org.jspecify.annotations.NullMarked;
