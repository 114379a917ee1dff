/**
 * The advice that is inlined into Delta Lake's write task. It has no logic, and calls only the
 * gate.
 */
@NullMarked
package io.rowview.advice.delta.hook;

import org.jspecify.annotations.NullMarked;
