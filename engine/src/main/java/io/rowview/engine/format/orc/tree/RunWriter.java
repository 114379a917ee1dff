package io.rowview.engine.format.orc.tree;

import io.rowview.engine.host.Unchecked;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.PositionRecorder;
import org.apache.orc.impl.PositionedOutputStream;

/**
 * Cuts integers into the runs of ORC's second run-length encoding, where its own writer would: a
 * repeat is three or more equal values, a mixed run is what lies between, and both end at 512.
 *
 * <p>Values are buffered and cut in bulk. Before anyone sees the stream's position or size, all
 * runs that have ended are written, and what is left is what ORC's writer would hold.
 */
public final class RunWriter implements IntegerWriter {
  private static final int MAX_BUFFER = 4 * RunPacker.MAX_RUN;

  private final PositionedOutputStream stream;
  private final boolean signed;
  private final boolean aligned;
  private final RunPacker packer;

  private long[] values = new long[32];
  private int size;

  public RunWriter(
      PositionedOutputStream stream, boolean signed, boolean aligned, RunPacker packer) {
    this.stream = stream;
    this.signed = signed;
    this.aligned = aligned;
    this.packer = packer;
  }

  @Override
  public void write(long value) throws IOException {
    if (size == values.length) {
      makeRoom();
    }
    values[size++] = value;
  }

  @Override
  public void getPosition(PositionRecorder recorder) throws IOException {
    writeRuns(false);
    stream.getPosition(recorder);
    recorder.addPosition(size);
  }

  @Override
  public void flush() throws IOException {
    writeRuns(true);
    stream.flush();
  }

  @Override
  public long estimateMemory() {
    try {
      writeRuns(false);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
    return stream.getBufferSize();
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    stream.changeIv(modifier);
  }

  private void makeRoom() throws IOException {
    if (size < MAX_BUFFER) {
      values = Arrays.copyOf(values, size * 4);
    } else {
      writeRuns(false);
    }
  }

  private void writeRuns(boolean all) throws IOException {
    int start = 0;
    while (start < size) {
      int limit = Math.min(size, start + RunPacker.MAX_RUN);
      int end = endOfRepeat(start, limit);
      boolean repeat = end - start >= RunPacker.MIN_REPEAT;
      if (!repeat) {
        end = endOfMixed(start, limit);
      }
      if (end == size && end - start < RunPacker.MAX_RUN && !all) {
        break;
      }
      if (repeat) {
        packer.repeat(values[start], end - start, signed);
      } else {
        packer.mixed(values, start, end, signed, aligned);
      }
      packer.output().makeRoom(stream);
      start = end;
    }
    System.arraycopy(values, start, values, 0, size - start);
    size -= start;
    packer.output().drainTo(stream);
  }

  private int endOfRepeat(int start, int limit) {
    long[] buffer = values;
    long first = buffer[start];
    int end = start + 1;
    while (end < limit && buffer[end] == first) {
      end++;
    }
    return end;
  }

  private int endOfMixed(int start, int limit) {
    long[] buffer = values;
    for (int i = start + 1; i < limit - 2; i++) {
      if (((buffer[i] ^ buffer[i + 1]) | (buffer[i] ^ buffer[i + 2])) == 0) {
        return i;
      }
    }
    return limit;
  }
}
