package io.rowview.certify;

import io.rowview.matrix.Patch;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One write of the suite. Stock does it once, and rowview once for each of its runs. */
final class Write {
  static final int BUCKETS = 3;

  /** The patches that are switched on, and those of them that must report having run. */
  record Run(Set<Patch> allowed, Set<Patch> expected) {}

  private final String name;
  private final String format;
  private final String query;
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> settings = new HashMap<>();
  private final List<Run> runs = new ArrayList<>();
  private String[] partitionColumns = {};
  private Optional<String> bucketColumn = Optional.empty();
  private boolean optional;
  private boolean shouldFail;

  Write(String name, String format, String query) {
    this.name = name;
    this.format = format;
    this.query = query;
  }

  Write option(String key, Object value) {
    options.put(key, value.toString());
    return this;
  }

  /** A session setting, named from after {@code spark.sql.} on. */
  Write setting(String key, Object value) {
    settings.put("spark.sql." + key, value.toString());
    return this;
  }

  Write partitionBy(String... columns) {
    partitionColumns = columns;
    return this;
  }

  Write bucketBy(String column) {
    bucketColumn = Optional.of(column);
    return this;
  }

  /** Leaves the write out on a Spark that lacks its types. */
  Write optional() {
    optional = true;
    return this;
  }

  Write failing() {
    shouldFail = true;
    return this;
  }

  Write runWith(Patch first, Patch... others) {
    runs.add(new Run(EnumSet.of(first, others), EnumSet.of(first, others)));
    return this;
  }

  /** Also switches on, in the last run, a patch that may decline. */
  Write allowing(Patch patch) {
    runs.get(runs.size() - 1).allowed.add(patch);
    return this;
  }

  String name() {
    return name;
  }

  String format() {
    return format;
  }

  String query() {
    return query;
  }

  Map<String, String> options() {
    return options;
  }

  Map<String, String> settings() {
    return settings;
  }

  List<Run> runs() {
    return runs;
  }

  String[] partitionColumns() {
    return partitionColumns;
  }

  Optional<String> bucketColumn() {
    return bucketColumn;
  }

  boolean isOptional() {
    return optional;
  }

  boolean shouldFail() {
    return shouldFail;
  }
}
