package io.rowview.apps.foreign;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.crypto.DecryptionPropertiesFactory;
import org.apache.parquet.crypto.EncryptionPropertiesFactory;
import org.apache.parquet.crypto.FileDecryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.api.WriteSupport;

/** Encrypts every column of a Parquet file, and its footer, with one key. */
public final class FixedKeys implements EncryptionPropertiesFactory, DecryptionPropertiesFactory {
  private static final String KEY = "sixteen letters.";

  @Override
  public FileEncryptionProperties getFileEncryptionProperties(
      Configuration configuration, Path file, WriteSupport.WriteContext context) {
    return FileEncryptionProperties.builder(KEY.getBytes(US_ASCII)).build();
  }

  @Override
  public FileDecryptionProperties getFileDecryptionProperties(
      Configuration configuration, Path file) {
    return FileDecryptionProperties.builder().withFooterKey(KEY.getBytes(US_ASCII)).build();
  }
}
