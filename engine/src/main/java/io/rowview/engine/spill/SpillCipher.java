package io.rowview.engine.spill;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.apache.spark.SparkConf;

/**
 * AES in counter mode, as in Spark's own spills, but over a whole file and from any place in it.
 * Each of Spark's encrypting streams takes a tenth of a millisecond to set up, and a spill has a
 * piece for every key. The key serves one {@link BlockFile}, in whose log each position is written
 * once, and is never stored.
 */
final class SpillCipher {
  private static final String SETTINGS = "spark.io.encryption.";
  private static final String COUNTER_MODE = "AES/CTR/NoPadding";
  private static final int BLOCK = 16;

  private final SecretKey key;
  private final Cipher cipher;

  private SpillCipher(int keyBits) {
    try {
      KeyGenerator keys = KeyGenerator.getInstance("AES");
      keys.init(keyBits);
      key = keys.generateKey();
      cipher = Cipher.getInstance(COUNTER_MODE);
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("cannot encrypt a spill file", failure);
    }
  }

  /** Nothing without encryption, or where the user has chosen a cipher or its provider. */
  static Optional<SpillCipher> of(SparkConf conf) {
    boolean standard =
        conf.get(SETTINGS + "cipher.transformation", COUNTER_MODE).equals(COUNTER_MODE)
            && conf.getAllWithPrefix(SETTINGS + "commons.config.").length == 0;
    return standard && conf.getBoolean(SETTINGS + "enabled", false)
        ? Optional.of(new SpillCipher(conf.getInt(SETTINGS + "keySizeBits", 128)))
        : Optional.empty();
  }

  /** Encrypts, or decrypts, the bytes that belong at this position of the log. */
  void apply(long position, byte[] bytes, int from, int count) {
    byte[] counter = ByteBuffer.allocate(BLOCK).putLong(Long.BYTES, position / BLOCK).array();
    try {
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
      // A provider may hold a part of a block back, so the part before the position goes in too.
      int skipped = (int) (position % BLOCK);
      byte[] blocks = new byte[skipped + count];
      System.arraycopy(bytes, from, blocks, skipped, count);
      System.arraycopy(cipher.doFinal(blocks), skipped, bytes, from, count);
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("cannot encrypt a spill file", failure);
    }
  }
}
