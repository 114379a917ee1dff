package io.rowview.engine.format.avro;

import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/** Spark's own functions from its calendar to the file's. They may refuse an early date. */
public record Rebasing(IntUnaryOperator days, LongUnaryOperator micros) {}
