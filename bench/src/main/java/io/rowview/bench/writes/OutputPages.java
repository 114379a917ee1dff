package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;

/** What a write handed to its codec: the pages of its Parquet files, decompressed. */
final class OutputPages {
  private final CodecFactory codecs =
      new CodecFactory(new Configuration(), ParquetProperties.DEFAULT_PAGE_SIZE);
  private final List<BytesInput> pages = new ArrayList<>();
  private CompressionCodecName codec = CompressionCodecName.UNCOMPRESSED;

  private OutputPages() {}

  static OutputPages of(Path folder) throws IOException {
    OutputPages all = new OutputPages();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".parquet")).toList()) {
        all.addFile(file);
      }
    }
    return all;
  }

  void compress() throws IOException {
    for (BytesInput page : pages) {
      codecs.getCompressor(codec).compress(page);
    }
  }

  private void addFile(Path file) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      for (int i = 0; i < reader.getRowGroups().size(); i++) {
        codec = reader.getRowGroups().get(i).getColumns().get(0).getCodec();
        PageReadStore group = reader.readRowGroup(i);
        for (ColumnDescriptor column : reader.getFileMetaData().getSchema().getColumns()) {
          addChunk(group.getPageReader(column));
        }
      }
    }
  }

  private void addChunk(PageReader chunk) throws IOException {
    DictionaryPage dictionary = chunk.readDictionaryPage();
    if (dictionary != null) {
      add(dictionary.getBytes());
    }
    for (DataPage page = chunk.readPage(); page != null; page = chunk.readPage()) {
      add(page instanceof DataPageV2 v2 ? v2.getData() : ((DataPageV1) page).getBytes());
    }
  }

  private void add(BytesInput page) throws IOException {
    pages.add(BytesInput.from(page.toInputStream().readAllBytes()));
  }
}
