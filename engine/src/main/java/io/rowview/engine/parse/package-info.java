/**
 * Parses CSV and JSON into columns. It accepts a narrow grammar, and throws no error of its own: a
 * record outside that grammar is called odd, and goes to Spark's parser.
 */
@NullMarked
package io.rowview.engine.parse;

import org.jspecify.annotations.NullMarked;
