/**
 * Proves from its generated code which fields a stage leaves untouched, and writes a variant that
 * leaves them in their vectors. It runs nothing.
 */
@NullMarked
package io.rowview.plan.rewrite;

import org.jspecify.annotations.NullMarked;
