package io.rowview.engine.format.orc.tree;

import org.apache.orc.impl.BitFieldWriter;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.RunLengthByteWriter;
import org.apache.orc.impl.writer.TreeWriter;

/**
 * One of ORC's column writers, with the parts that every type has.
 *
 * @param statistics of the rows since the last entry of the row index
 * @param presentBytes what {@code presentBits} writes its whole bytes to
 * @param noteNull tells the writer that the stripe needs its stream of present bits
 */
public record ColumnParts(
    TreeWriter writer,
    ColumnStatisticsImpl statistics,
    BitFieldWriter presentBits,
    RunLengthByteWriter presentBytes,
    Runnable noteNull) {}
