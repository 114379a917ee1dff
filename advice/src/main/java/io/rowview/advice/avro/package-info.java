/**
 * The {@code avro} patch. It is defined again for each class loader that has Spark's Avro writer.
 */
@NullMarked
package io.rowview.advice.avro;

import org.jspecify.annotations.NullMarked;
