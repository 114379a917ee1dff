/**
 * How the packages of advice describe themselves to the agent: hooks, targets and cases to certify.
 */
@NullMarked
package io.rowview.catalog;

import org.jspecify.annotations.NullMarked;
