package io.rowview.engine.format.parquet.pieces;

import java.util.stream.IntStream;
import org.apache.parquet.bytes.CapacityByteArrayOutputStream;

/**
 * Makes a cutter for each kind of buffer in a chunk, with the sizes that parquet-java gives it.
 *
 * @param firstSlab the size of a buffer of plain values, at first
 */
public record PageCutters(int firstSlab, int pageSize, DecoyAllocator decoy) {
  private static final int SMALLEST_SLAB = 64;
  private static final int SLABS_OF_IDS = 10;
  private static final int FIRST_BOOLEAN_SLAB = 1 << 10;
  private static final int LARGEST_BOOLEAN_SLAB = 64 << 10;

  public PageCutter ofLevels() {
    return new PageCutter(SMALLEST_SLAB, pageSize, decoy);
  }

  public PageCutter ofPlainValues() {
    return new PageCutter(firstSlab, pageSize, decoy);
  }

  /** For any one of the streams that values of this width are split into. */
  public PageCutter ofSplitStream(int width) {
    return new PageCutter((firstSlab + width - 1) / width, (pageSize + width - 1) / width, decoy);
  }

  /** For one page only. */
  public PageCutter ofIds(int dictionaryLimit) {
    int first =
        CapacityByteArrayOutputStream.initialSlabSizeHeuristic(
            SMALLEST_SLAB, dictionaryLimit, SLABS_OF_IDS);
    return new PageCutter(first, dictionaryLimit, decoy);
  }

  public PageCutter ofDictionary(int bytes, int dictionaryLimit) {
    return new PageCutter(bytes, dictionaryLimit, decoy);
  }

  /** Booleans have slabs of their own kind, which end once whole bytes have filled them. */
  public static int[] piecesOfBooleans(int count) {
    IntStream.Builder lengths = IntStream.builder();
    int whole = count / Byte.SIZE;
    for (int slab = FIRST_BOOLEAN_SLAB;
        whole >= slab;
        slab = Math.min(2 * slab, LARGEST_BOOLEAN_SLAB)) {
      lengths.add(slab);
      whole -= slab;
    }
    return lengths.add(whole + (count % Byte.SIZE == 0 ? 0 : 1)).build().toArray();
  }
}
