package io.rowview.advice.shuffle;

import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkEnv;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.unsafe.Platform;

/** Which shuffles the patch can serve. */
final class ShuffleSettings {
  private static final String CODEC = "spark.io.compression.codec";

  /** Their bytes do not depend on the pieces in which they are given their input. */
  private static final Set<String> CODECS = Set.of("lz4", "lzf", "snappy", "zstd");

  private ShuffleSettings() {}

  static Optional<Refusal> refusalOfManager() {
    Class<?> manager = SparkEnv.get().shuffleManager().getClass();
    if (manager != SortShuffleManager.class) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "spark.shuffle.manager=" + manager.getName());
    }
    // A row lies four bytes behind the end of the one before it.
    return Platform.unaligned()
        ? Optional.empty()
        : Refusal.of(Reason.UNKNOWN_BUILD, "the CPU reads only aligned words");
  }

  static Optional<Refusal> refusalOfCodec() {
    String codec = SparkEnv.get().conf().get(CODEC, "lz4");
    return CODECS.contains(codec.toLowerCase(Locale.ROOT))
            || codec.startsWith("org.apache.spark.io.")
        ? Optional.empty()
        : Refusal.of(Reason.UNMATCHED_CODEC, CODEC + "=" + codec);
  }

  /** Takes a serializer, or an instance of one. */
  static Optional<Refusal> refusalOf(Object serializer) {
    String name = serializer.getClass().getName();
    return ShuffleAdvice.SERIALIZER.equals(name)
            || ShuffleAdvice.SERIALIZER.equals(name + "Instance")
        ? Optional.empty()
        : Refusal.of(Reason.UNSUPPORTED_FORMAT, "the shuffle's serializer is " + name);
  }
}
