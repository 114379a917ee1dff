package io.rowview.summary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import io.rowview.matrix.ClassFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Each reason code in plain words, and what a user can change about it. */
public final class Remedies {
  private static final Map<String, List<String>> BY_CODE = read();

  private Remedies() {}

  public static Set<String> codes() {
    return BY_CODE.keySet();
  }

  /** A clause that can follow "because". */
  public static String cause(String code) {
    return field(code, 1).orElse("of a reason that only a later rowview knows");
  }

  /** A sentence, or nothing where a user has nothing to change. */
  public static Optional<String> change(String code) {
    return field(code, 2);
  }

  private static Optional<String> field(String code, int index) {
    return BY_CODE.getOrDefault(code, List.of()).stream().skip(index).findFirst();
  }

  private static Map<String, List<String>> read() {
    ClassFiles jar = ClassFiles.of(Remedies.class.getClassLoader());
    return new String(jar.resource("io/rowview/summary/remedies.txt").orElseThrow(), UTF_8)
        .lines()
        .map(line -> List.of(line.split(" \\| ", -1)))
        .collect(toUnmodifiableMap(line -> line.get(0), line -> line));
  }
}
