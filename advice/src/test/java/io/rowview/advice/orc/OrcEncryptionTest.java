package io.rowview.advice.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.impl.CryptoUtils;
import org.apache.orc.impl.KeyProvider;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each encrypted file has keys of its own, so these compare what a reader sees. */
class OrcEncryptionTest {
  @TempDir Path folder;

  @Test
  void encryptsAndMasksColumnsAsStockDoes() throws IOException {
    Configuration conf = new Configuration(false);
    conf.set("orc.key.provider", "memory");
    // ORC keeps one provider per class of random source, and its writer asks for this one.
    InMemoryKeystore keys = (InMemoryKeystore) CryptoUtils.getKeyProvider(conf, new SecureRandom());
    keys.addKey("pii", EncryptionAlgorithm.AES_CTR_128, new byte[16]);
    OrcFiles files =
        new OrcFiles(
            "open int, name string, price decimal(9,2), parts struct<a:array<bigint>,b:string>",
            Map.of(
                "orc.key.provider", "memory",
                "orc.encrypt", "pii:name,price,parts.a",
                "orc.mask", "sha256:name;nullify:price,parts.a"));
    List<InternalRow> rows = new RandomData(3).rows(files.schema(), 3000);

    byte[] stock = files.stock(rows);
    byte[] patched = files.patched(writer -> rows.forEach(writer::write));

    assertThat(read(patched, keys)).isEqualTo(read(stock, keys));
    assertThat(read(patched, new InMemoryKeystore()))
        .isEqualTo(read(stock, new InMemoryKeystore()))
        .isNotEqualTo(read(stock, keys));
  }

  private List<String> read(byte[] bytes, KeyProvider keys) throws IOException {
    Path file = Files.write(folder.resolve("file.orc"), bytes);
    List<String> seen = new ArrayList<>();
    try (Reader reader =
            OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(new Configuration(false)).setKeyProvider(keys));
        RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        seen.add(batch.toString());
      }
    }
    return seen;
  }
}
