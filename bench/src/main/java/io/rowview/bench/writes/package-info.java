/** Measures whole writes, beside stock and native writers. */
@NullMarked
package io.rowview.bench.writes;

import org.jspecify.annotations.NullMarked;
