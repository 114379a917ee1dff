/** The Spark plugin, which attaches the agent and brings reports to the driver. */
@NullMarked
package io.rowview.plugin;

import org.jspecify.annotations.NullMarked;
