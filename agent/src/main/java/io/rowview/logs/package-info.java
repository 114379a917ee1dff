/** Reads the lines of report files and of Spark's event logs, however they are stored. */
@NullMarked
package io.rowview.logs;

import org.jspecify.annotations.NullMarked;
