package io.rowview.advice.decode;

import io.rowview.engine.task.Task;
import io.rowview.engine.verify.Mismatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.jspecify.annotations.Nullable;

/**
 * Decodes into copies, lets Spark's reader and parquet-java's codec do their work, and compares.
 */
final class VerifiedDecoder extends TaskDecoder {
  VerifiedDecoder(Task task) {
    super(task);
  }

  @Override
  public void columnOpened(Object pageReader) {
    PageDecompressor.offerTo(
        pageReader,
        stock ->
            new PageDecompressor(stock) {
              @Override
              byte @Nullable [] tryDecompress(BytesInput bytes, int size) throws IOException {
                byte[] page = super.tryDecompress(bytes, size);
                if (page != null
                    && !contentOf(stock.decompress(bytes, size)).equals(ByteBuffer.wrap(page))) {
                  throw Mismatch.whileReading("a Parquet page is decompressed into other bytes");
                }
                return page;
              }
            });
  }

  @Override
  boolean fillsCopies() {
    return true;
  }

  @Override
  Runnable complete(ReaderCall decoded, Runnable release) {
    return () -> {
      if (!decoded.matchesSpark()) {
        throw Mismatch.whileReading("a Parquet page is decoded into other values");
      }
      release.run();
    };
  }
}
