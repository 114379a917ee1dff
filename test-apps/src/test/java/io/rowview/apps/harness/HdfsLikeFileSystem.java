package io.rowview.apps.harness;

import java.net.URI;
import org.apache.hadoop.fs.Path;

/** Local files under HDFS's scheme, for which parquet-java pads row groups to small blocks. */
public final class HdfsLikeFileSystem extends QuickFileSystem.Raw {
  @Override
  public URI getUri() {
    return URI.create("hdfs:///");
  }

  @Override
  public String getScheme() {
    return "hdfs";
  }

  @Override
  public long getDefaultBlockSize(Path path) {
    return 128 * 1024;
  }
}
