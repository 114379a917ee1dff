/** The tab in Spark's UI, for a running application and for the history server. */
@NullMarked
package io.rowview.ui;

import org.jspecify.annotations.NullMarked;
