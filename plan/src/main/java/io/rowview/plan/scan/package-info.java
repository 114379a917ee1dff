/**
 * Takes the batches of a scan for which Spark generates no stage, as beyond 100 columns, and of a
 * cached table.
 */
@NullMarked
package io.rowview.plan.scan;

import org.jspecify.annotations.NullMarked;
