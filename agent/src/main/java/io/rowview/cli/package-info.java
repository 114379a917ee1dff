/** The commands of {@code java -jar rowview.jar}. */
@NullMarked
package io.rowview.cli;

import org.jspecify.annotations.NullMarked;
