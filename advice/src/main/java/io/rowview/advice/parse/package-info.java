/**
 * The {@code parse} patch: the places where Spark parses CSV and JSON, and its options for them.
 */
@NullMarked
package io.rowview.advice.parse;

import org.jspecify.annotations.NullMarked;
