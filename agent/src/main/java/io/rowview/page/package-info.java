/** What a summary shows, and its form as HTML. */
@NullMarked
package io.rowview.page;

import org.jspecify.annotations.NullMarked;
