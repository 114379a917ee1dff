package io.rowview.engine.format.orc.tree;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/**
 * Strings that may also carry their ids in a source's dictionary, which spares {@link StringLeaf}
 * from hashing them. To ORC's own writers it is an ordinary vector.
 */
public final class CodedVector extends BytesColumnVector {
  /** In place of a code. */
  public static final int NONE = -1;

  /** Within one generation, equal codes mean equal values. */
  public int[] codes;

  public int generation;

  public CodedVector(int size) {
    super(size);
    codes = new int[size];
  }

  @Override
  public void ensureSize(int size, boolean preserveData) {
    super.ensureSize(size, preserveData);
    if (size > codes.length) {
      codes = Arrays.copyOf(codes, size);
    }
  }
}
