package io.rowview.engine.shuffle;

import static io.rowview.engine.testing.Catalyst.iterator;
import static io.rowview.engine.testing.Catalyst.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.spark.util.random.SamplingUtils;
import scala.Tuple2;
import scala.reflect.ClassTag$;

class ReservoirTest {
  @Property(tries = 200, seed = "1")
  void drawsWhatSparkDraws(
      @ForAll @IntRange(max = 60) int rows,
      @ForAll @IntRange(max = 20) int size,
      @ForAll long seed) {
    List<Integer> keys = IntStream.range(0, rows).boxed().toList();
    Reservoir reservoir = new Reservoir(new Integer[size], seed, row -> row.getInt(0));
    keys.forEach(key -> reservoir.write(row(key)));

    Tuple2<Object, Object> spark =
        SamplingUtils.reservoirSampleAndCount(
            iterator(keys), size, seed, ClassTag$.MODULE$.apply(Integer.class));
    assertThat(reservoir.sample()).isEqualTo(spark._1());
    assertThat(reservoir.rows()).isEqualTo(spark._2());
  }
}
