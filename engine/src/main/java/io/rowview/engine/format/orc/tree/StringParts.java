package io.rowview.engine.format.orc.tree;

import java.io.OutputStream;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.IntegerWriter;

/**
 * The parts and the state of ORC's writer of a string column.
 *
 * @param hasWeighedDictionary whether ORC has decided for good on {@code usesDictionary}
 * @param text the stream of values, without a dictionary
 * @param totalLength sets the sum of lengths in the statistics of the row index's current entry
 */
public record StringParts(
    Dictionary dictionary,
    BooleanSupplier usesDictionary,
    BooleanSupplier hasWeighedDictionary,
    StripeIds ids,
    OutputStream text,
    IntegerWriter lengths,
    LongConsumer totalLength) {}
