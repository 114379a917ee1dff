package io.rowview.bench.writes;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as a store that makes its callers wait when they open and when they close. */
public final class SlowFileSystem extends LocalFileSystem {
  private static final long OPEN_MILLIS = 40;
  private static final long CLOSE_MILLIS = 100;

  public SlowFileSystem() {
    super(new Raw());
  }

  private static final class Raw extends InProcessFileSystem.Raw {
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission mode)
        throws IOException {
      OutputStream file = super.createOutputStreamWithMode(path, append, mode);
      if (isChecksumFile(path)) {
        return file;
      }
      ThreadUtils.sleepQuietly(Duration.ofMillis(OPEN_MILLIS));
      return new ProxyOutputStream(file) {
        @Override
        public void close() throws IOException {
          ThreadUtils.sleepQuietly(Duration.ofMillis(CLOSE_MILLIS));
          super.close();
        }
      };
    }
  }
}
