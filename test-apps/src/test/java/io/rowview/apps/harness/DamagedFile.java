package io.rowview.apps.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** A sound Parquet file without compression, of which damaged copies are made. */
public final class DamagedFile {
  private final Spark spark;
  private final StructType schema;
  private final byte[] sound;
  private final List<ColumnChunkMetaData> chunks;

  /** The write must give one file. */
  public DamagedFile(Spark spark, Write write) throws Exception {
    this.spark = spark;
    Path folder = spark.runStock(write.option("compression", "none")).assertSucceeded().folder();
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      file = files.filter(path -> path.toString().endsWith(".parquet")).findFirst().orElseThrow();
    }
    schema = spark.session().read().parquet(folder.toString()).schema();
    sound = Files.readAllBytes(file);
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(
                new org.apache.hadoop.fs.Path(file.toString()), new Configuration()))) {
      chunks = reader.getRowGroups().stream().flatMap(rows -> rows.getColumns().stream()).toList();
    }
  }

  /**
   * Sets every bit of a column's last byte, which holds its last dictionary ids if it has those.
   */
  public Dataset<Row> withBadLastIds(String column) {
    return copy(
        bytes ->
            chunks.stream()
                .filter(chunk -> chunk.getPath().toDotString().equals(column))
                .forEach(
                    chunk ->
                        bytes[(int) (chunk.getStartingPos() + chunk.getTotalSize() - 1)] = -1));
  }

  /** Spoils a few bytes of one column chunk: its dictionary, page headers, levels or values. */
  public Dataset<Row> withRandomDamage(SplittableRandom random) {
    ColumnChunkMetaData chunk = chunks.get(random.nextInt(chunks.size()));
    long end = chunk.getStartingPos() + chunk.getTotalSize();
    return copy(
        bytes -> {
          for (int places = random.nextInt(1, 4); places > 0; places--) {
            int at = (int) random.nextLong(chunk.getStartingPos(), end);
            switch (random.nextInt(4)) {
              case 0 -> bytes[at] = -1;
              case 1 -> bytes[at] = 0;
              case 2 -> bytes[at] = (byte) random.nextInt();
              default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            }
          }
        });
  }

  private Dataset<Row> copy(Consumer<byte[]> damage) {
    byte[] bytes = sound.clone();
    damage.accept(bytes);
    Path folder = spark.newFolder("damaged");
    try {
      Files.write(Files.createDirectories(folder).resolve("part.parquet"), bytes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return spark.session().read().schema(schema).parquet(folder.toString());
  }
}
