package io.rowview.summary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import io.rowview.matrix.ClassFiles;
import java.util.Map;
import java.util.Set;

/** What a user can change about each reason for declining. */
public final class Remedies {
  private static final Map<String, String> BY_CODE = read();

  private Remedies() {}

  public static Set<String> codes() {
    return BY_CODE.keySet();
  }

  public static String of(String code) {
    return BY_CODE.getOrDefault(code, "This version of rowview does not know the code.");
  }

  private static Map<String, String> read() {
    ClassFiles jar = ClassFiles.of(Remedies.class.getClassLoader());
    return new String(jar.resource("io/rowview/summary/remedies.txt").orElseThrow(), UTF_8)
        .lines()
        .map(line -> line.split(" ", 2))
        .collect(toUnmodifiableMap(line -> line[0], line -> line[1]));
  }
}
