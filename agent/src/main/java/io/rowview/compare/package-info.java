/**
 * The comparison of two writes' files. It needs only the JDK, since test-apps compiles it too, for
 * JVMs that must not have the agent's jar.
 */
@NullMarked
package io.rowview.compare;

import org.jspecify.annotations.NullMarked;
