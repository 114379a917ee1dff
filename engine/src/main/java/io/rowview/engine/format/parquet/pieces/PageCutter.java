package io.rowview.engine.format.parquet.pieces;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.CapacityByteArrayOutputStream;

/**
 * Finds the pieces in which parquet-java would hand one part of a page to the codec. Some codecs,
 * zlib-ng among them, give other bytes for other pieces.
 *
 * <p>The pieces are the slabs of parquet-java's buffer, whose sizes depend on the writes that meet
 * the end of a slab, on the chunk's earlier pages and on its version. So such a buffer is given
 * writes of the same sizes, with no content, and all those that fit the current slab as one.
 */
public final class PageCutter {
  private final DecoyAllocator decoy;
  private final CapacityByteArrayOutputStream stock;

  /** What the current slab has left, once it has been told of the untold bytes. */
  private int room;

  private int untold;

  PageCutter(int firstSlab, int pageSize, DecoyAllocator decoy) {
    this.decoy = decoy;
    this.stock = new CapacityByteArrayOutputStream(firstSlab, pageSize, decoy);
  }

  /** Takes writes of any sizes that add up to this, if none of them meets the end of the slab. */
  public boolean tryAdd(long bytes) {
    if (bytes >= room) {
      return false;
    }
    room -= (int) bytes;
    untold += (int) bytes;
    return true;
  }

  /** Takes bytes that parquet-java writes one at a time. */
  public void addBytes(long count) {
    for (long left = count; left > 0 && !tryAdd(left); left--) {
      left -= fill(1);
      stock.write(0);
      room = roomInStock();
    }
  }

  /** Takes values that parquet-java writes as an array each. */
  public void addArrays(long count, int length) {
    for (long left = count; left > 0 && !tryAdd(left * length); left--) {
      left -= fill(length);
      stock.write(decoy.atLeast(length), 0, length);
      room = roomInStock();
    }
  }

  /** Ends the page, and returns the lengths of its pieces. */
  public int[] finish() {
    tell();
    IntStream.Builder lengths = IntStream.builder();
    try {
      stock.writeTo(
          new OutputStream() {
            @Override
            public void write(int value) {
              lengths.add(1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
              lengths.add(length);
            }
          });
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    stock.reset();
    decoy.trim();
    room = 0;
    return lengths.build().toArray();
  }

  /** Bytes that lie end to end from {@code start} on, in pieces of these lengths. */
  public static BytesInput cut(byte[] bytes, int start, int[] lengths) {
    List<BytesInput> pieces = new ArrayList<>();
    for (int i = 0, at = start; i < lengths.length; at += lengths[i++]) {
      pieces.add(BytesInput.from(bytes, at, lengths[i]));
    }
    return BytesInput.concat(pieces);
  }

  /** Takes the values of this length that stop short of the slab's end, and returns how many. */
  private int fill(int length) {
    int fitting = room == 0 ? 0 : (room - 1) / length;
    untold += fitting * length;
    tell();
    return fitting;
  }

  private void tell() {
    if (untold > 0) {
      stock.write(decoy.atLeast(untold), 0, untold);
      untold = 0;
    }
  }

  private int roomInStock() {
    return (int) (stock.getCapacity() - stock.size());
  }
}
