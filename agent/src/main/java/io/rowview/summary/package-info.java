/** Sums up task reports, for the command line and for the driver's log. */
@NullMarked
package io.rowview.summary;

import org.jspecify.annotations.NullMarked;
