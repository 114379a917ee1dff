/** What differs between Delta Lake's generations. */
@NullMarked
package io.rowview.advice.delta.version;

import org.jspecify.annotations.NullMarked;
