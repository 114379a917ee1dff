/** Watches for the libraries, asks the matrix about each copy, and weaves the advice into it. */
@NullMarked
package io.rowview.agent;

import org.jspecify.annotations.NullMarked;
