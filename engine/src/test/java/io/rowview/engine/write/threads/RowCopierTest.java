package io.rowview.engine.write.threads;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.write.threads.FileWriterThread.QueuedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class RowCopierTest {
  @Test
  void keepsRowsInTheirPlaceAmongColumns() {
    StructType schema = StructType.fromDDL("n bigint not null, s string");
    List<InternalRow> rows =
        RandomData.unsafe(
            schema,
            LongStream.range(0, 9)
                .mapToObj(n -> Catalyst.row(n, UTF8String.fromString("s" + n)))
                .toList());
    List<QueuedRows> queue = new ArrayList<>();
    RowCopier copier = new RowCopier(schema, Batches.budget(), queue::add);
    rows.subList(0, 3).forEach(copier::write);
    Batches.feedAtOnce(schema, rows.subList(3, 6), copier);
    rows.subList(6, 9).forEach(copier::write);
    copier.flush();

    List<InternalRow> written = new ArrayList<>();
    queue.forEach(queued -> queued.rows().accept(Batches.collecting(schema, written)));
    assertThat(written).isEqualTo(rows);
  }
}
