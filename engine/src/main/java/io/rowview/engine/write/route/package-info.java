/** Cuts rows into files, and hands each file its data columns in the best form that it takes. */
@NullMarked
package io.rowview.engine.write.route;

import org.jspecify.annotations.NullMarked;
