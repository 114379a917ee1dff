package io.rowview.engine.verify;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.LineCursor;
import io.rowview.engine.parse.RecordObserver;
import io.rowview.engine.pointer.Pointers;
import io.rowview.engine.source.DecodingWatcher;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.splice.SpliceWatcher;
import io.rowview.engine.task.Task;
import io.rowview.engine.view.ValueHash;
import io.rowview.engine.write.WriteDecorators;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** The decorators of a verified task's sources, whether or not the task writes. */
public class SourceVerification implements SourceDecorators {
  SourceVerification() {}

  /** None for a task that is not verified. */
  public static SourceDecorators of(Task task) {
    return task.policy().verified() ? new SourceVerification() : WriteDecorators.NONE;
  }

  @Override
  public UnaryOperator<InternalRow> narrowing(
      StructType schema,
      UnaryOperator<InternalRow> narrow,
      UnaryOperator<InternalRow> whole,
      Supplier<Set<Integer>> lookedAt) {
    return new NarrowingCheck(schema, narrow, whole, lookedAt);
  }

  @Override
  public Source sorted(SortInput input, Function<SortInput, Source> sorting) {
    InputCheck check = new InputCheck(Shape.of(input.sort().schema()).orElseThrow());
    Source sorted = sorting.apply(new StockSorted(input, check::expectAll));
    return new WatchedSource(
        sorted, check.watcher().and(OrderCheck.of(input.sort())), check::compare);
  }

  @Override
  public Source drained(Source source, StructType schema) {
    InputCheck check = new InputCheck(Shape.of(schema).orElseThrow());
    return new WatchedSource(
        new StockRowsSource(source, check::expect), check.watcher(), check::compare);
  }

  @Override
  public void sortPointers(Pointers entries, Runnable sorting) {
    PointerCheck check = new PointerCheck(entries);
    sorting.run();
    check.compare();
  }

  @Override
  public Optional<SpliceWatcher> spliceWatcher() {
    return Optional.of(new SpliceCheck());
  }

  @Override
  public void fillSorter(
      Consumer<UnsafeRow> sorter,
      BiConsumer<Consumer<UnsafeRow>, Optional<Consumer<InternalRow>>> filling) {
    RebuiltCheck check = new RebuiltCheck();
    filling.accept(sorter.andThen(check::see), Optional.of(check::expect));
    check.compare();
  }

  @Override
  public Optional<DecodingWatcher> decodingWatcher() {
    return Optional.of(
        (shape, ours, stock, ordinal) -> {
          if (ValueHash.of(shape, ours, ordinal) != ValueHash.of(shape, stock, ordinal)) {
            throw Mismatch.whileReading("a column of a table's file is decoded into other values");
          }
        });
  }

  @Override
  public void lineFound(LineCursor line) {
    InputStream rest = new ByteArrayInputStream(line.bytes, line.from(), line.limit - line.from());
    int length = line.next() - line.from();
    Text text = new Text();
    try (LineReader hadoop = new LineReader(rest, length)) {
      if (hadoop.readLine(text) != length || text.getLength() != line.to() - line.from()) {
        throw Mismatch.whileReading("a file is split into other lines");
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  @Override
  public RecordObserver parsing(Shape row) {
    return new ParseCheck(row);
  }

  @Override
  public <T> Iterator<T> unsettled(
      Iterator<T> records, Predicate<T> isSettled, Supplier<StructType> types) {
    return new InferenceCheck<>(records, isSettled, types);
  }
}
