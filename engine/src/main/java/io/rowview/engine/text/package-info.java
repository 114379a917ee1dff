/** The encoders of CSV and JSON, which render columns straight to UTF-8. */
@NullMarked
package io.rowview.engine.text;

import org.jspecify.annotations.NullMarked;
