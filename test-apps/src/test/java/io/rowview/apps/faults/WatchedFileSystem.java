package io.rowview.apps.faults;

import io.rowview.apps.harness.QuickFileSystem;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** A local file system that shows each step on a data file to the task's {@link TaskWatch}. */
public final class WatchedFileSystem extends QuickFileSystem {
  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replicas,
      long block,
      Progressable progress)
      throws IOException {
    Optional<TaskWatch> watch = TaskWatch.current();
    boolean isData = path.getName().contains("part-");
    Watchdog.require(watch.isPresent() || !isData, "a data file is opened within its task");
    TaskWatch.reach(Step.OPEN);
    FSDataOutputStream file =
        super.create(path, permission, overwrite, buffer, replicas, block, progress);
    return watch.isEmpty()
        ? file
        : new FSDataOutputStream(new Stream(file, path.toString(), watch.get()), null);
  }

  private static final class Stream extends OutputStream {
    private final Thread opener = Thread.currentThread();
    private final OutputStream file;
    private final String path;
    private final TaskWatch watch;
    private boolean closed;

    Stream(OutputStream file, String path, TaskWatch watch) {
      this.file = file;
      this.path = path;
      this.watch = watch;
      watch.opened(path);
    }

    @Override
    public void write(int value) throws IOException {
      file.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      watch.arrive(Step.WRITE);
      file.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      if (closed) {
        return;
      }
      closed = true;
      // Some object stores' streams are pipes, which break when the opening thread ends.
      Watchdog.require(opener.isAlive(), "the thread that opened a file lives until its close");
      try (file) {
        watch.arrive(Step.CLOSE);
      } finally {
        watch.closed(path);
      }
    }
  }
}
