package io.rowview.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskSlotsTest {
  @ParameterizedTest
  @CsvSource({
    "local, 8, 1, 1",
    "'local[6,4]', 8, 1, 6",
    "local[2], 8, 0.1, 20",
    "yarn, 8, 3, 2",
    "yarn, 4, 0.5, 8",
    "yarn, 1, 2, 1"
  })
  void dividesTheCoresAmongTasks(String master, String cores, String perTask, int slots) {
    SparkConf conf =
        new SparkConf(false)
            .setMaster(master)
            .set("spark.executor.cores", cores)
            .set("spark.task.cpus", perTask);

    assertThat(TaskSlots.of(conf)).isEqualTo(slots);
  }
}
