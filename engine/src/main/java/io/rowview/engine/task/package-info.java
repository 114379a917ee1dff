/** What any task has: its policy, its budget and its counters. */
@NullMarked
package io.rowview.engine.task;

import org.jspecify.annotations.NullMarked;
