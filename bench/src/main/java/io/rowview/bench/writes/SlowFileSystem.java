package io.rowview.bench.writes;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as a store that makes its callers wait when they open and when they close. */
public final class SlowFileSystem extends LocalFileSystem {
  private static final Duration OPEN = Duration.ofMillis(40);
  private static final Duration CLOSE = Duration.ofMillis(100);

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
      Uninterruptibles.sleepUninterruptibly(OPEN);
      return new ProxyOutputStream(file) {
        @Override
        public void close() throws IOException {
          Uninterruptibles.sleepUninterruptibly(CLOSE);
          super.close();
        }
      };
    }
  }
}
