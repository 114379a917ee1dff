/** The way from advice that is inlined into a library to the code behind it. */
@NullMarked
package io.rowview.advice.gate;

import org.jspecify.annotations.NullMarked;
