package io.rowview.advice.parquet.writer;

import static io.rowview.advice.parquet.SameBytesTest.assertSame;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.parquet.ParquetFiles;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.reflect.DynamicMembers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;

class PageCompressorTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("noise binary, few int, nothing double");

  /** The pages are empty, smaller than the buffer and far larger, in one row group or many. */
  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesStocksBytesForSnappyPagesOfAnySize(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          List<InternalRow> rows = rows(data, data.oneOf(1, 40, 4096, 30_000));
          ParquetFiles files =
              new ParquetFiles(SCHEMA)
                  .set("parquet.writer.version", data.oneOf("v1", "v2"))
                  .set("parquet.page.write-checksum.enabled", data.oneOf(true, false))
                  .set("parquet.page.size", data.oneOf(64, 4096, 1 << 20))
                  .set("parquet.block.size", data.oneOf(3000, 1 << 27));

          assertThat(compressorsOfLastGroup(files, rows))
              .hasSize(SCHEMA.size())
              .hasOnlyElementsOfType(PageCompressor.class);
        });
  }

  @Example
  void leavesOtherCodecsAlone() {
    InTask.run(
        () -> {
          for (String codec : List.of("UNCOMPRESSED", "ZSTD", "LZ4_RAW")) {
            ParquetFiles files = new ParquetFiles(SCHEMA).set("parquet.compression", codec);

            assertThat(compressorsOfLastGroup(files, rows(new RandomData(1), 40)))
                .hasSize(SCHEMA.size())
                .doesNotHaveAnyElementsOfTypes(PageCompressor.class);
          }
        });
  }

  private static List<InternalRow> rows(RandomData data, int longest) {
    return IntStream.range(0, 330)
        .<InternalRow>mapToObj(
            row -> {
              byte[] noise = new byte[data.random().nextInt(longest)];
              data.random().nextBytes(noise);
              return new GenericInternalRow(new Object[] {noise, row % 3, null});
            })
        .toList();
  }

  /** Fails unless the file is stock's. */
  private static List<Object> compressorsOfLastGroup(ParquetFiles files, List<InternalRow> rows) {
    List<Object> compressors = new ArrayList<>();
    byte[] patched =
        files.write(
            writer -> {
              Object internal = field(field(writer, "recordWriter"), "internalWriter");
              files.encoder(writer);
              rows.forEach(writer::write);
              ((Map<?, ?>) field(field(internal, "pageStore"), "writers"))
                  .values()
                  .forEach(pages -> compressors.add(field(pages, "compressor")));
            });
    assertSame(files.stock(rows), patched, files);
    return compressors;
  }

  private static Object field(Object owner, String name) {
    return DynamicMembers.field(owner, name).orElseThrow();
  }
}
