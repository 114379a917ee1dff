package io.rowview.engine.format.parquet.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.pieces.DecoyAllocator;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveComparator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedBytesValuesTest {
  private static final int WIDTH = 16;

  private final ValuesWriter stock =
      new FixedLenByteArrayPlainValuesWriter(WIDTH, 1024, 1 << 20, new HeapByteBufferAllocator());

  @ParameterizedTest
  @ValueSource(strings = {"binary", "string"})
  void writesParquetJavasPagesOfBinariesAndOfUuids(String type) throws IOException {
    StructType schema = StructType.fromDDL("a " + type);
    FixedBytesValues values = valuesOf(schema);
    Random random = new Random(1);
    for (int count : new int[] {200, 3}) {
      List<Binary> binaries = new ArrayList<>();
      List<InternalRow> rows = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        long high = random.nextLong();
        long low = random.nextLong();
        byte[] bytes = ByteBuffer.allocate(WIDTH).putLong(high).putLong(low).array();
        UTF8String uuid = UTF8String.fromString(new UUID(high, low).toString());
        binaries.add(Binary.fromConstantByteArray(bytes));
        Object value = type.equals("string") ? uuid : bytes;
        rows.add(Catalyst.row(value));
      }
      binaries.forEach(stock::writeBytes);
      Batches.feedAtOnce(
          schema,
          rows,
          RowSink.of(
              (columns, from, to) -> {
                values.addBlock(columns[0], from, 1);
                values.addBlock(columns[0], 1, to);
              },
              row -> {}));
      EncodedPage page = values.finishPage();
      binaries.sort(PrimitiveComparator.UNSIGNED_LEXICOGRAPHICAL_BINARY_COMPARATOR);
      assertThat(bytesOf(page.bytes())).isEqualTo(bytesOf(stock.getBytes()));
      assertThat(page.bounds()).isEqualTo(List.of(binaries.get(0), binaries.get(count - 1)));
      values.startPage();
      stock.reset();
    }
  }

  @Test
  void refusesAnotherLengthInParquetJavasWords() {
    StructType schema = StructType.fromDDL("a binary");
    Column column = new Column(Shape.of(schema).orElseThrow().child(0));
    column.bytes = new byte[WIDTH + 1];
    column.starts = new int[1];
    column.lengths = new int[] {WIDTH + 1};
    Throwable refusal =
        catchThrowable(() -> stock.writeBytes(Binary.fromConstantByteArray(column.bytes)));
    assertThatThrownBy(() -> valuesOf(schema).check(column, 0))
        .hasSameClassAs(refusal)
        .hasMessage(refusal.getMessage());
  }

  private static FixedBytesValues valuesOf(StructType schema) {
    FixedBytesValues values =
        new FixedBytesValues(
            Shape.of(schema).orElseThrow().child(0), WIDTH, new Scratch(), Batches.budget());
    values.startChunk(
        new ChunkSettings(
            null, false, null, new PageCutters(1024, 1 << 20, new DecoyAllocator()), null));
    return values;
  }

  private static byte[] bytesOf(BytesInput input) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    input.writeAllTo(bytes);
    return bytes.toByteArray();
  }
}
