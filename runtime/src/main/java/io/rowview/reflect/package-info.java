/** All reflection on libraries. Adapters declare each member once, as a constant. */
@NullMarked
package io.rowview.reflect;

import org.jspecify.annotations.NullMarked;
