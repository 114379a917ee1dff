/** The line that each write task reports, and the file and the plugin that it goes to. */
@NullMarked
package io.rowview.report;

import org.jspecify.annotations.NullMarked;
