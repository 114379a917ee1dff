/** The classes that patched code calls, one for each hooked library. They name only the JDK. */
@NullMarked
package io.rowview.gate;

import org.jspecify.annotations.NullMarked;
