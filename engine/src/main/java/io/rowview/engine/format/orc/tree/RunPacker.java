package io.rowview.engine.format.orc.tree;

import java.util.Arrays;

/**
 * Encodes one run of integers, choosing among the four forms of ORC's second run-length encoding as
 * ORC's writer does. It keeps nothing between runs, so one serves a whole file.
 */
public final class RunPacker {
  static final int MAX_RUN = 512;
  static final int MIN_REPEAT = 3;

  private static final int MAX_SHORT_REPEAT = 10;
  private static final int MAX_GAP = 255;
  private static final long BASE_LIMIT = 1L << 56;

  /** The first two bits of a run. Those of a short repeat are zeros. */
  private static final int DIRECT = 0x40;

  private static final int PATCHED_BASE = 0x80;
  private static final int DELTA = 0xC0;

  private final ByteChunk output = new ByteChunk();
  private final long[] zigzags = new long[MAX_RUN];
  private final long[] reduced = new long[MAX_RUN];
  private final long[] patches = new long[32];
  private final int[] histogram = new int[Widths.CODES];

  ByteChunk output() {
    return output;
  }

  void repeat(long value, int count, boolean signed) {
    long stored = signed ? ByteChunk.zigzag(value) : value;
    if (count <= MAX_SHORT_REPEAT) {
      int bytes = (Widths.of(stored) + 7) / Byte.SIZE;
      output.putByte((bytes - 1) << 3 | (count - MIN_REPEAT));
      output.putBigEndian(stored, bytes);
    } else {
      header(DELTA, 0, count);
      output.putVarint(stored);
      output.putVarint(0);
    }
  }

  /** Encodes values among which no three in a row are equal. */
  void mixed(long[] values, int from, int to, boolean signed, boolean aligned) {
    int count = to - from;
    if (count > MIN_REPEAT && isDeltaRun(values, from, to)) {
      delta(values, from, to, signed, aligned);
      return;
    }
    long[] stored = values;
    int start = from;
    if (signed) {
      for (int i = 0; i < count; i++) {
        zigzags[i] = ByteChunk.zigzag(values[from + i]);
      }
      stored = zigzags;
      start = 0;
    }
    long bits = 0;
    for (int i = start; i < start + count; i++) {
      bits |= stored[i];
    }
    int width = Widths.of(bits);
    if (!hasOutliers(stored, start, start + count, width) || !patched(values, from, to)) {
      width = aligned ? Widths.aligned(width) : width;
      header(DIRECT, Widths.code(width), count);
      output.putPacked(stored, start, start + count, width);
    }
  }

  private void header(int form, int widthCode, int count) {
    output.putBigEndian(form << 8 | widthCode << 9 | (count - 1), 2);
  }

  /** Whether the values keep the direction of their first step, over a range that fits a long. */
  private static boolean isDeltaRun(long[] values, int from, int to) {
    if (values[from] == values[from + 1]) {
      return false;
    }
    // Inverting every bit reverses the order.
    long flip = values[from] < values[from + 1] ? 0 : -1;
    for (int i = from + 2; i < to; i++) {
      if ((values[i - 1] ^ flip) > (values[i] ^ flip)) {
        return false;
      }
    }
    return (values[to - 1] ^ flip) - (values[from] ^ flip) >= 0;
  }

  private void delta(long[] values, int from, int to, boolean signed, boolean aligned) {
    long firstStep = values[from + 1] - values[from];
    int steps = to - from - 2;
    long bits = 0;
    long variation = 0;
    for (int i = 0; i < steps; i++) {
      long step = values[from + i + 2] - values[from + i + 1];
      variation |= step ^ firstStep;
      reduced[i] = Math.abs(step);
      bits |= reduced[i];
    }
    // Code 0 means a fixed step here, which leaves no code for a width of one bit.
    int width = Math.max(2, aligned ? Widths.aligned(Widths.of(bits)) : Widths.of(bits));
    header(DELTA, variation == 0 ? 0 : Widths.code(width), to - from);
    output.putVarint(signed ? ByteChunk.zigzag(values[from]) : values[from]);
    output.putVarint(ByteChunk.zigzag(firstStep));
    if (variation != 0) {
      output.putPacked(reduced, 0, steps, width);
    }
  }

  /** Whether nine in ten values would fit a width that is at least two bits narrower. */
  private static boolean hasOutliers(long[] stored, int from, int to, int width) {
    int allowed = above(0.9, to - from);
    if (allowed == 0 || width <= 2) {
      return false;
    }
    int narrower = Widths.atMost(width - 2);
    int wide = 0;
    for (int i = from; i < to && wide <= allowed; i++) {
      wide += (int) (-(stored[i] >>> narrower) >>> 63);
    }
    return wide <= allowed;
  }

  /** How many values may lie above a percentile, with the rounding of ORC's arithmetic. */
  private static int above(double percentile, int count) {
    return (int) (count * (1.0 - percentile));
  }

  /** Writes offsets from the least value, and patches for the widest, unless ORC would not. */
  private boolean patched(long[] values, int from, int to) {
    int count = to - from;
    long min = values[from];
    long max = min;
    for (int i = from; i < to; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    if (max - min < 0 || Math.abs(min) >= BASE_LIMIT) {
      return false;
    }
    Arrays.fill(histogram, 0);
    for (int i = 0; i < count; i++) {
      reduced[i] = values[from + i] - min;
      histogram[Widths.code(Widths.of(reduced[i]))]++;
    }
    int fullWidth = Widths.of(max - min);
    int code = Widths.code(fullWidth);
    for (int wider = histogram[code]; wider <= above(0.95, count); wider += histogram[code]) {
      code--;
    }
    int width = Widths.ofCode(code);
    if (width == fullWidth) {
      return false;
    }
    int patchWidth = Widths.atLeast(fullWidth - width);
    // A patch shares a long with its gap.
    if (patchWidth == Long.SIZE) {
      writePatched(count, min, Byte.SIZE, Long.SIZE - Byte.SIZE);
    } else {
      writePatched(count, min, width, patchWidth);
    }
    return true;
  }

  private void writePatched(int count, long base, int width, int patchWidth) {
    int patchCount = 0;
    int previous = 0;
    int gapBits = 0;
    for (int i = 0; i < count; i++) {
      long patch = reduced[i] >>> width;
      if (patch != 0) {
        int gap = i - previous;
        for (; gap > MAX_GAP; gap -= MAX_GAP) {
          patches[patchCount++] = (long) MAX_GAP << patchWidth;
          gapBits = MAX_GAP;
        }
        patches[patchCount++] = (long) gap << patchWidth | patch;
        gapBits |= gap;
        reduced[i] ^= patch << width;
        previous = i;
      }
    }
    int gapWidth = Widths.of(gapBits);
    // The base is a sign bit and a magnitude.
    int baseBytes = Widths.of(Math.abs(base)) / Byte.SIZE + 1;
    long sign = base < 0 ? 1L << (baseBytes * Byte.SIZE - 1) : 0;
    header(PATCHED_BASE, Widths.code(width), count);
    output.putByte((baseBytes - 1) << 5 | Widths.code(patchWidth));
    output.putByte((gapWidth - 1) << 5 | patchCount);
    output.putBigEndian(sign | Math.abs(base), baseBytes);
    output.putPacked(reduced, 0, count, width);
    output.putPacked(patches, 0, patchCount, Widths.atLeast(gapWidth + patchWidth));
  }
}
