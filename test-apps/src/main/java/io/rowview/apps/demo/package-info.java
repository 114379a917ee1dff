/** The program behind {@code ./demo}. */
@NullMarked
package io.rowview.apps.demo;

import org.jspecify.annotations.NullMarked;
