/** What rowview adds to Spark's event log. */
@NullMarked
package io.rowview.event;

import org.jspecify.annotations.NullMarked;
