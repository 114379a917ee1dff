package io.rowview.engine.verify;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;

/**
 * Discards what is written. It has another file system's scheme and block size, which steer cuts.
 */
public final class NullFileSystem extends FileSystem {
  private static final String BLOCK_SIZE = "rowview.verify.block.size";
  private static final String REAL_URI = "rowview.verify.uri";

  private URI uri = URI.create("file:///");

  /**
   * Marks the context of a twin. A context keeps a {@code JobConf} as it is, and copies any other.
   */
  static final class TwinConf extends JobConf {
    private TwinConf(Configuration original) {
      super(original);
    }
  }

  /** A copy of the configuration in which this path leads here. */
  static Configuration standingInFor(Path path, Configuration conf) throws IOException {
    FileSystem real = path.getFileSystem(conf);
    String scheme =
        Objects.requireNonNullElse(path.toUri().getScheme(), getDefaultUri(conf).getScheme());
    Configuration copy = new TwinConf(conf);
    // A codec may lie in the job's own jars, which our loader cannot see, nor theirs this class.
    copy.setClassLoader(
        new ClassLoader(conf.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return name.equals(NullFileSystem.class.getName())
                ? NullFileSystem.class
                : super.loadClass(name, resolve);
          }
        });
    copy.set("fs." + scheme + ".impl", NullFileSystem.class.getName());
    copy.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    copy.setLong(BLOCK_SIZE, real.getDefaultBlockSize(path));
    copy.set(REAL_URI, real.getUri().toString());
    return copy;
  }

  @Override
  public void initialize(URI name, Configuration conf) {
    setConf(conf);
    uri = URI.create(conf.get(REAL_URI));
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public Path makeQualified(Path path) {
    return path;
  }

  @Override
  public long getDefaultBlockSize(Path path) {
    return getConf().getLong(BLOCK_SIZE, 0);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return new FSDataOutputStream(OutputStream.nullOutputStream(), null);
  }

  @Override
  public org.apache.hadoop.fs.FSDataInputStream open(Path path, int buffer) throws IOException {
    throw new FileNotFoundException(path.toString());
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress)
      throws IOException {
    throw new FileNotFoundException(path.toString());
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    throw new FileNotFoundException(path.toString());
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    throw new FileNotFoundException(path.toString());
  }

  @Override
  public boolean rename(Path from, Path to) {
    return false;
  }

  @Override
  public boolean delete(Path path, boolean recursive) {
    return false;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    return true;
  }

  @Override
  public void setWorkingDirectory(Path path) {}

  @Override
  public Path getWorkingDirectory() {
    return new Path("/");
  }
}
