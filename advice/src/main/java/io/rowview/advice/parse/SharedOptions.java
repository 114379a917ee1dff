package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.reflect.DynamicMembers;
import java.util.Optional;
import java.util.stream.Stream;
import scala.Option;

/** What is declined in Spark's options for CSV and for JSON alike. */
final class SharedOptions {
  private SharedOptions() {}

  /** Spark 3.5 does not look at an expression's encoding, so the name may be any text. */
  static boolean isUtf8(String encoding) {
    return Stream.concat(Stream.of(UTF_8.name()), UTF_8.aliases().stream())
        .anyMatch(encoding::equalsIgnoreCase);
  }

  /** Later releases have these. With one, Spark parses otherwise even if no column is read. */
  static Optional<String> otherParser(Object options) {
    return Stream.of("singleVariantColumn", "explodeEmbeddedArray")
        .filter(
            name ->
                DynamicMembers.field(options, name)
                    .filter(value -> value instanceof Option<?> option && option.isDefined())
                    .isPresent())
        .findFirst();
  }
}
