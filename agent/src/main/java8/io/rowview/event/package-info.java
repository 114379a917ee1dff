/** What rowview adds to Spark's event log, compiled for Java 8. */
package io.rowview.event;
