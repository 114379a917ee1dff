package io.rowview.orc.tree;

import io.rowview.column.Budget;
import io.rowview.host.Private;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.Writer;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.StringRedBlackTree;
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

/**
 * Swaps faster parts into the tree of column writers that ORC has built for a new file. Streams,
 * indexes, stripes and the footer stay ORC's, and so does the whole of an encrypted column.
 */
public final class TreeTuner {
  private static final Field SCHEMA = Private.field(TreeWriterBase.class, "schema");
  private static final Field HAS_BLOOM_FILTER =
      Private.field(TreeWriterBase.class, "createBloomFilter");
  private static final Field OUTPUT = Private.field(RunLengthIntegerWriterV2.class, "output");
  private static final Field SIGNED = Private.field(RunLengthIntegerWriterV2.class, "signed");
  private static final Field ALIGNED =
      Private.field(RunLengthIntegerWriterV2.class, "alignedBitpacking");

  private static final Map<Category, Class<?>> OWN_WRITERS =
      Map.ofEntries(
          Map.entry(Category.STRUCT, StructTreeWriter.class),
          Map.entry(Category.LIST, ListTreeWriter.class),
          Map.entry(Category.MAP, MapTreeWriter.class),
          Map.entry(Category.SHORT, IntegerTreeWriter.class),
          Map.entry(Category.INT, IntegerTreeWriter.class),
          Map.entry(Category.LONG, IntegerTreeWriter.class),
          Map.entry(Category.DATE, DateTreeWriter.class),
          Map.entry(Category.TIMESTAMP, TimestampTreeWriter.class),
          Map.entry(Category.FLOAT, FloatTreeWriter.class),
          Map.entry(Category.DOUBLE, DoubleTreeWriter.class),
          Map.entry(Category.DECIMAL, DecimalTreeWriter.class),
          Map.entry(Category.STRING, StringTreeWriter.class),
          Map.entry(Category.BINARY, BinaryTreeWriter.class));

  private final BitSet unscaledDecimals = new BitSet();
  private final Budget budget;
  private final RunPacker packer = new RunPacker();
  private final ByteChunk chunk = new ByteChunk();

  private TreeTuner(Budget budget) {
    this.budget = budget;
  }

  /** Returns the ids of the decimal columns that now take a vector of unscaled longs. */
  public static BitSet tune(Writer file, Budget budget) {
    TreeTuner tuner = new TreeTuner(budget);
    tuner.tuned((TreeWriter) Private.get(file, "treeWriter"));
    return tuner.unscaledDecimals;
  }

  private TreeWriter tuned(TreeWriter writer) {
    if (!(writer instanceof TreeWriterBase stock) || !isOrcsOwn(stock)) {
      return writer;
    }
    TypeDescription type = (TypeDescription) Private.get(SCHEMA, stock);
    integerFields(type).forEach(name -> replaceIntegerWriter(stock, name));
    switch (type.getCategory()) {
      case STRUCT -> {
        TreeWriter[] children = (TreeWriter[]) Private.get(stock, "childrenWriters");
        for (int i = 0; i < children.length; i++) {
          children[i] = tuned(children[i]);
        }
      }
      case LIST -> tuneChild(stock, "childWriter");
      case MAP -> {
        tuneChild(stock, "keyWriter");
        tuneChild(stock, "valueWriter");
      }
      case STRING -> replaceDictionary(stock);
      default -> {}
    }
    return (boolean) Private.get(HAS_BLOOM_FILTER, stock) ? stock : leaf(stock, type);
  }

  /** A vendor's factory may hand back a writer of its own, which must then see every value. */
  private static boolean isOrcsOwn(TreeWriterBase stock) {
    Category category = ((TypeDescription) Private.get(SCHEMA, stock)).getCategory();
    return stock.getClass() == OWN_WRITERS.get(category);
  }

  private TreeWriter leaf(TreeWriterBase stock, TypeDescription type) {
    return switch (type.getCategory()) {
      case SHORT, INT, LONG -> new IntegerLeaf(stock);
      case DATE -> new DateLeaf(stock);
      case FLOAT -> new FloatingLeaf(stock, Float.BYTES, chunk);
      case DOUBLE -> new FloatingLeaf(stock, Double.BYTES, chunk);
      case STRING -> new StringLeaf(stock);
      case DECIMAL -> decimalLeaf(stock, type);
      default -> stock;
    };
  }

  private TreeWriter decimalLeaf(TreeWriterBase stock, TypeDescription type) {
    if (type.getPrecision() > TypeDescription.MAX_DECIMAL64_PRECISION) {
      return stock;
    }
    unscaledDecimals.set(type.getId());
    return new DecimalLeaf(stock, type.getScale(), chunk);
  }

  private static List<String> integerFields(TypeDescription type) {
    return switch (type.getCategory()) {
      case SHORT, INT, LONG, DATE -> List.of("writer");
      case STRING -> List.of("lengthOutput", "rowOutput");
      case BINARY -> List.of("length");
      case TIMESTAMP -> List.of("seconds", "nanos");
      case LIST, MAP -> List.of("lengths");
      case DECIMAL -> List.of("scaleStream");
      default -> List.of();
    };
  }

  private void tuneChild(TreeWriterBase parent, String name) {
    Field field = Private.field(parent.getClass(), name);
    Private.set(field, parent, tuned((TreeWriter) Private.get(field, parent)));
  }

  private void replaceIntegerWriter(TreeWriterBase owner, String name) {
    Field field = Private.field(owner.getClass(), name);
    if (Private.get(field, owner) instanceof RunLengthIntegerWriterV2 stock
        && stock.getClass() == RunLengthIntegerWriterV2.class) {
      Private.set(
          field,
          owner,
          new RunWriter(
              (PositionedOutputStream) Private.get(OUTPUT, stock),
              (boolean) Private.get(SIGNED, stock),
              (boolean) Private.get(ALIGNED, stock),
              packer));
    }
  }

  private void replaceDictionary(TreeWriterBase owner) {
    Field field = Private.field(owner.getClass(), "dictionary");
    if (Private.get(field, owner) instanceof StringRedBlackTree stock
        && stock.getClass() == StringRedBlackTree.class) {
      Private.set(field, owner, new HashedDictionary(stock, budget));
    }
  }
}
