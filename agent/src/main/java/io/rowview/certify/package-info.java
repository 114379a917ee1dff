/** Runs the cases of every package of advice on an installation, with and without the agent. */
@NullMarked
package io.rowview.certify;

import org.jspecify.annotations.NullMarked;
