/**
 * What is asked of Spark whatever the format: its hooks, its generations and the tables to certify
 * with.
 */
@NullMarked
package io.rowview.advice.spark;

import org.jspecify.annotations.NullMarked;
