package io.rowview.advice.orc;

import io.rowview.engine.format.orc.tree.ByteChunk;
import io.rowview.engine.format.orc.tree.ColumnParts;
import io.rowview.engine.format.orc.tree.DateLeaf;
import io.rowview.engine.format.orc.tree.DecimalLeaf;
import io.rowview.engine.format.orc.tree.FloatingLeaf;
import io.rowview.engine.format.orc.tree.HashedDictionary;
import io.rowview.engine.format.orc.tree.IntegerLeaf;
import io.rowview.engine.format.orc.tree.RunPacker;
import io.rowview.engine.format.orc.tree.RunWriter;
import io.rowview.engine.format.orc.tree.StringLeaf;
import io.rowview.engine.memory.Budget;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.BitFieldWriter;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthByteWriter;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.StringRedBlackTree;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.BinaryTreeWriter;
import org.apache.orc.impl.writer.DateTreeWriter;
import org.apache.orc.impl.writer.DecimalTreeWriter;
import org.apache.orc.impl.writer.DoubleTreeWriter;
import org.apache.orc.impl.writer.FloatTreeWriter;
import org.apache.orc.impl.writer.IntegerTreeWriter;
import org.apache.orc.impl.writer.ListTreeWriter;
import org.apache.orc.impl.writer.MapTreeWriter;
import org.apache.orc.impl.writer.StringTreeWriter;
import org.apache.orc.impl.writer.StructTreeWriter;
import org.apache.orc.impl.writer.TimestampTreeWriter;
import org.apache.orc.impl.writer.TreeWriter;
import org.apache.orc.impl.writer.TreeWriterBase;
import org.jspecify.annotations.Nullable;

/**
 * Swaps faster parts into the tree of column writers that ORC has built for a new file. Streams,
 * indexes, stripes and the footer stay ORC's, and so does the whole of an encrypted column.
 */
@Serves(Patch.ORC)
final class TreeTuner {
  private static final HostField ROOT = HostField.of(WriterImpl.class, "treeWriter");
  private static final HostField SCHEMA = HostField.of(TreeWriterBase.class, "schema");
  private static final HostField HAS_BLOOM_FILTER =
      HostField.of(TreeWriterBase.class, "createBloomFilter");
  private static final HostField STATISTICS = HostField.of(TreeWriterBase.class, "indexStatistics");
  private static final HostField PRESENT_BITS = HostField.of(TreeWriterBase.class, "isPresent");
  private static final HostField FOUND_NULLS = HostField.of(TreeWriterBase.class, "foundNulls");
  private static final HostField PRESENT_BYTES = HostField.of(BitFieldWriter.class, "output");
  private static final HostField OUTPUT = HostField.of(RunLengthIntegerWriterV2.class, "output");
  private static final HostField SIGNED = HostField.of(RunLengthIntegerWriterV2.class, "signed");
  private static final HostField ALIGNED =
      HostField.of(RunLengthIntegerWriterV2.class, "alignedBitpacking");
  private static final HostField FIELDS = HostField.of(StructTreeWriter.class, "childrenWriters");
  private static final HostField ELEMENTS = HostField.of(ListTreeWriter.class, "childWriter");
  private static final HostField LIST_LENGTHS = HostField.of(ListTreeWriter.class, "lengths");
  private static final HostField KEYS = HostField.of(MapTreeWriter.class, "keyWriter");
  private static final HostField VALUES = HostField.of(MapTreeWriter.class, "valueWriter");
  private static final HostField MAP_LENGTHS = HostField.of(MapTreeWriter.class, "lengths");
  private static final HostField INTEGERS = HostField.of(IntegerTreeWriter.class, "writer");
  private static final HostField DAYS = HostField.of(DateTreeWriter.class, "writer");
  private static final HostField PROLEPTIC = HostField.of(DateTreeWriter.class, "useProleptic");
  private static final HostField SECONDS = HostField.of(TimestampTreeWriter.class, "seconds");
  private static final HostField NANOS = HostField.of(TimestampTreeWriter.class, "nanos");
  private static final HostField FLOATS = HostField.of(FloatTreeWriter.class, "stream");
  private static final HostField DOUBLES = HostField.of(DoubleTreeWriter.class, "stream");
  private static final HostField DIGITS = HostField.of(DecimalTreeWriter.class, "valueStream");
  private static final HostField SCALES = HostField.of(DecimalTreeWriter.class, "scaleStream");
  private static final HostField BINARY_LENGTHS = HostField.of(BinaryTreeWriter.class, "length");

  /**
   * The class with which ORC itself writes a type, and its fields that hold writers of integers.
   */
  private record OwnWriter(Class<?> type, List<HostField> integers) {
    OwnWriter(Class<?> type, HostField... integers) {
      this(type, List.of(integers));
    }
  }

  private final BitSet unscaledDecimals = new BitSet();
  private final Budget budget;
  private final RunPacker packer = new RunPacker();
  private final ByteChunk chunk = new ByteChunk();

  private TreeTuner(Budget budget) {
    this.budget = budget;
  }

  /** Returns the ids of the decimal columns that now take a vector of unscaled longs. */
  static BitSet tune(Writer file, Budget budget) {
    TreeTuner tuner = new TreeTuner(budget);
    tuner.tuned((TreeWriter) ROOT.get(file));
    return tuner.unscaledDecimals;
  }

  private TreeWriter tuned(TreeWriter writer) {
    if (!(writer instanceof TreeWriterBase stock)) {
      return writer;
    }
    TypeDescription type = (TypeDescription) SCHEMA.get(stock);
    OwnWriter own = ownWriterOf(type);
    // A vendor's factory may hand back a writer of its own, which must then see every value.
    if (own == null || stock.getClass() != own.type) {
      return writer;
    }
    own.integers.forEach(field -> replaceIntegerWriter(stock, field));
    switch (type.getCategory()) {
      case STRUCT -> {
        TreeWriter[] children = (TreeWriter[]) FIELDS.get(stock);
        for (int i = 0; i < children.length; i++) {
          children[i] = tuned(children[i]);
        }
      }
      case LIST -> tuneChild(stock, ELEMENTS);
      case MAP -> {
        tuneChild(stock, KEYS);
        tuneChild(stock, VALUES);
      }
      case STRING -> replaceDictionary(stock);
      default -> {}
    }
    return (boolean) HAS_BLOOM_FILTER.get(stock) ? stock : leaf(stock, type);
  }

  private TreeWriter leaf(TreeWriterBase stock, TypeDescription type) {
    return switch (type.getCategory()) {
      case SHORT, INT, LONG -> new IntegerLeaf(partsOf(stock), (IntegerWriter) INTEGERS.get(stock));
      case DATE ->
          new DateLeaf(
              partsOf(stock), (IntegerWriter) DAYS.get(stock), (boolean) PROLEPTIC.get(stock));
      case FLOAT ->
          new FloatingLeaf(partsOf(stock), (OutputStream) FLOATS.get(stock), Float.BYTES, chunk);
      case DOUBLE ->
          new FloatingLeaf(partsOf(stock), (OutputStream) DOUBLES.get(stock), Double.BYTES, chunk);
      case STRING -> new StringLeaf(partsOf(stock), StringAdapter.stringPartsOf(partsOf(stock)));
      case DECIMAL -> decimalLeaf(stock, type);
      default -> stock;
    };
  }

  private TreeWriter decimalLeaf(TreeWriterBase stock, TypeDescription type) {
    if (type.getPrecision() > TypeDescription.MAX_DECIMAL64_PRECISION) {
      return stock;
    }
    unscaledDecimals.set(type.getId());
    return new DecimalLeaf(
        partsOf(stock),
        (OutputStream) DIGITS.get(stock),
        (IntegerWriter) SCALES.get(stock),
        type.getScale(),
        chunk);
  }

  private static ColumnParts partsOf(TreeWriterBase stock) {
    BitFieldWriter bits = (BitFieldWriter) PRESENT_BITS.get(stock);
    return new ColumnParts(
        stock,
        (ColumnStatisticsImpl) STATISTICS.get(stock),
        bits,
        (RunLengthByteWriter) PRESENT_BYTES.get(bits),
        () -> FOUND_NULLS.set(stock, true));
  }

  private static @Nullable OwnWriter ownWriterOf(TypeDescription type) {
    return switch (type.getCategory()) {
      case STRUCT -> new OwnWriter(StructTreeWriter.class);
      case LIST -> new OwnWriter(ListTreeWriter.class, LIST_LENGTHS);
      case MAP -> new OwnWriter(MapTreeWriter.class, MAP_LENGTHS);
      case SHORT, INT, LONG -> new OwnWriter(IntegerTreeWriter.class, INTEGERS);
      case DATE -> new OwnWriter(DateTreeWriter.class, DAYS);
      case TIMESTAMP -> new OwnWriter(TimestampTreeWriter.class, SECONDS, NANOS);
      case FLOAT -> new OwnWriter(FloatTreeWriter.class);
      case DOUBLE -> new OwnWriter(DoubleTreeWriter.class);
      case DECIMAL -> new OwnWriter(DecimalTreeWriter.class, SCALES);
      case STRING ->
          new OwnWriter(StringTreeWriter.class, StringAdapter.LENGTHS, StringAdapter.ID_OUTPUT);
      case BINARY -> new OwnWriter(BinaryTreeWriter.class, BINARY_LENGTHS);
      default -> null;
    };
  }

  private void tuneChild(TreeWriterBase parent, HostField field) {
    field.set(parent, tuned((TreeWriter) field.get(parent)));
  }

  private void replaceIntegerWriter(TreeWriterBase owner, HostField field) {
    if (field.get(owner) instanceof RunLengthIntegerWriterV2 stock
        && stock.getClass() == RunLengthIntegerWriterV2.class) {
      field.set(
          owner,
          new RunWriter(
              (PositionedOutputStream) OUTPUT.get(stock),
              (boolean) SIGNED.get(stock),
              (boolean) ALIGNED.get(stock),
              packer));
    }
  }

  private void replaceDictionary(TreeWriterBase owner) {
    HostField field = StringAdapter.DICTIONARY;
    if (field.get(owner) instanceof StringRedBlackTree stock
        && stock.getClass() == StringRedBlackTree.class) {
      field.set(owner, new HashedDictionary(stock, budget));
    }
  }
}
