/** What the user asked for, what the agent applied, and the words in which it says so. */
@NullMarked
package io.rowview.runtime;

import org.jspecify.annotations.NullMarked;
