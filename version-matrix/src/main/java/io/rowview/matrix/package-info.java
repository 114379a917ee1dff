/**
 * The known builds of each library, their fingerprints, and the generation of advice that each
 * gets.
 */
@NullMarked
package io.rowview.matrix;

import org.jspecify.annotations.NullMarked;
