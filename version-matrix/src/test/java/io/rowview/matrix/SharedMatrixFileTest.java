package io.rowview.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedMatrixFileTest {
  /** A process that is halfway through writing the matrix when it prints. */
  static final class SlowWriter {
    public static void main(String[] arguments) throws IOException, InterruptedException {
      try (FileChannel file = FileChannel.open(Path.of(arguments[0]), CREATE, WRITE)) {
        file.lock();
        file.write(ByteBuffer.wrap("half a li".getBytes(UTF_8)));
        System.out.println("writing");
        Thread.sleep(500);
        file.truncate(0);
      }
    }
  }

  @Test
  void certifyWaitsForAnotherThatIsWritingTheFile(@TempDir Path folder) throws Exception {
    Path matrix = folder.resolve("matrix.txt");
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                SlowWriter.class.getName(),
                matrix.toString())
            .start();

    assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("writing");
    assertThatCode(new MatrixFile(matrix)::requireAppendable).doesNotThrowAnyException();
    assertThat(writer.waitFor()).isZero();
  }
}
