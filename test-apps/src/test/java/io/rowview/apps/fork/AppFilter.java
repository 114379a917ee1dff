package io.rowview.apps.fork;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code -Dapp=APP#SCENARIO@JVM} asks for. Each part is a regular expression, and may be left
 * out. The first must match an app's whole name, and the others a part of a name.
 */
record AppFilter(Pattern app, Pattern scenario, Pattern jvm) {
  private static final Pattern PARTS = Pattern.compile("([^#@]*)#?([^@]*)@?(.*)");
  static final String PROPERTY = "apps.filter";
  static final AppFilter CURRENT = parse(System.getProperty(PROPERTY, ""));

  static AppFilter parse(String text) {
    Matcher parts = PARTS.matcher(text);
    parts.find();
    return new AppFilter(
        Pattern.compile(parts.group(1).isEmpty() ? ".*" : parts.group(1)),
        Pattern.compile(parts.group(2)),
        Pattern.compile(parts.group(3)));
  }

  boolean hasApp(String jvmName, String appName) {
    return jvm.matcher(jvmName).find() && app.matcher(appName).matches();
  }

  boolean hasScenario(String name) {
    return scenario.matcher(name).find();
  }

  boolean hasEveryScenario() {
    return scenario.pattern().isEmpty();
  }
}
