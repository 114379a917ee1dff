/** The encoders of CSV and JSON, which render columns straight to UTF-8. */
@NullMarked
package io.rowview.engine.format.text;

import org.jspecify.annotations.NullMarked;
