package io.rowview.engine.format.orc.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.OutStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.writer.StreamOptions;

class RunWriterTest {
  @Property(seed = "1", tries = 1500, shrinking = ShrinkingMode.OFF)
  void writesTheBytesAndPositionsOfOrcsOwnWriter(
      @ForAll long seed, @ForAll boolean signed, @ForAll boolean aligned) throws IOException {
    long[] values = values(new Random(seed), signed);

    assertThat(trace(values, out -> new RunWriter(out, signed, aligned, new RunPacker())))
        .isEqualTo(trace(values, out -> new RunLengthIntegerWriterV2(out, signed, aligned)));
  }

  /** Stretches of repeats, steps and noise, with outliers that call for patches. */
  private static long[] values(Random random, boolean signed) {
    long[] values = new long[random.nextInt(1 << random.nextInt(13)) + 1];
    for (int at = 0; at < values.length; ) {
      int end = Math.min(values.length, at + 1 + random.nextInt(2 << random.nextInt(11)));
      long value = random.nextBoolean() ? 0 : sized(random, 64);
      long step = sized(random, 64) >> random.nextInt(64);
      int bits = 1 + random.nextInt(random.nextBoolean() ? 12 : 64);
      int outlierOdds = 4 << random.nextInt(8);
      int form = random.nextInt(6);
      for (; at < end; at++) {
        long noise = random.nextLong() >>> -bits;
        value += form == 1 ? step : form == 2 ? Long.signum(step) * noise : 0;
        long outlier = form > 3 && random.nextInt(outlierOdds) == 0 ? sized(random, 64) : 0;
        values[at] = (value + (form > 2 ? noise : 0) + outlier) & (signed ? -1 : Long.MAX_VALUE);
      }
    }
    return values;
  }

  private static long sized(Random random, int bits) {
    return random.nextLong() >> random.nextInt(bits);
  }

  private static List<Object> trace(long[] values, Function<OutStream, IntegerWriter> open)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PhysicalWriter.OutputReceiver receiver =
        new PhysicalWriter.OutputReceiver() {
          @Override
          public void output(ByteBuffer buffer) {
            byte[] chunk = new byte[buffer.remaining()];
            buffer.get(chunk);
            bytes.writeBytes(chunk);
          }

          @Override
          public void suppress() {}
        };
    IntegerWriter writer = open.apply(new OutStream("test", new StreamOptions(700), receiver));
    List<Object> trace = new ArrayList<>();
    Random checks = new Random(values.length);
    int checkOdds = 1 << checks.nextInt(13);
    for (long value : values) {
      writer.write(value);
      if (checks.nextInt(checkOdds) == 0) {
        writer.getPosition(trace::add);
        trace.add(writer.estimateMemory());
      }
    }
    writer.flush();
    trace.add(ByteBuffer.wrap(bytes.toByteArray()));
    return trace;
  }
}
