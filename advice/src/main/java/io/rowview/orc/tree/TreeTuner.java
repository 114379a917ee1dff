package io.rowview.orc.tree;

import io.rowview.host.Private;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.StringRedBlackTree;
import org.apache.orc.impl.writer.DecimalTreeWriter;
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

  private final BitSet unscaledDecimals = new BitSet();
  private final HashedDictionary.Budget budget = new HashedDictionary.Budget();
  private final RunPacker packer = new RunPacker();
  private final ByteChunk chunk = new ByteChunk();

  private TreeTuner() {}

  /** Returns the ids of the decimal columns that now take a vector of unscaled longs. */
  public static BitSet tune(Writer file) {
    TreeTuner tuner = new TreeTuner();
    tuner.tuned((TreeWriter) Private.get(file, "treeWriter"));
    return tuner.unscaledDecimals;
  }

  private TreeWriter tuned(TreeWriter writer) {
    if (!(writer instanceof TreeWriterBase stock)) {
      return writer;
    }
    TypeDescription type = (TypeDescription) Private.get(SCHEMA, stock);
    integerFields(stock, type).forEach(name -> replaceIntegerWriter(stock, name));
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
    if (!(stock instanceof DecimalTreeWriter)
        || type.getPrecision() > TypeDescription.MAX_DECIMAL64_PRECISION) {
      return stock;
    }
    unscaledDecimals.set(type.getId());
    return new DecimalLeaf(stock, type.getScale(), chunk);
  }

  private static List<String> integerFields(TreeWriterBase stock, TypeDescription type) {
    return switch (type.getCategory()) {
      case SHORT, INT, LONG, DATE -> List.of("writer");
      case STRING -> List.of("lengthOutput", "rowOutput");
      case BINARY -> List.of("length");
      case TIMESTAMP -> List.of("seconds", "nanos");
      case LIST, MAP -> List.of("lengths");
      case DECIMAL -> stock instanceof DecimalTreeWriter ? List.of("scaleStream") : List.of();
      default -> List.of();
    };
  }

  private void tuneChild(TreeWriterBase parent, String name) {
    Field field = Private.field(parent.getClass(), name);
    Private.set(field, parent, tuned((TreeWriter) Private.get(field, parent)));
  }

  private void replaceIntegerWriter(TreeWriterBase owner, String name) {
    Field field = Private.field(owner.getClass(), name);
    if (Private.get(field, owner) instanceof RunLengthIntegerWriterV2 stock) {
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
    if (Private.get(field, owner) instanceof StringRedBlackTree stock) {
      Private.set(field, owner, new HashedDictionary(stock, budget));
    }
  }
}
