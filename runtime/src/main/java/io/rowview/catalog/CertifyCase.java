package io.rowview.catalog;

import io.rowview.matrix.Patch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One write that a build must pass. Stock does it once, and rowview once for each of its runs. */
public final class CertifyCase {
  public static final int BUCKETS = 3;

  /** Statements write into the catalog of this name, which must keep its tables in this folder. */
  public static final String CATALOG = "writes";

  /**
   * One run with rowview.
   *
   * @param expected those of the allowed patches that must report having run
   * @param verified whether {@code verify} must run too, and find no difference
   */
  public record Run(Set<Patch> allowed, Set<Patch> expected, boolean verified) {
    public boolean tries(Set<Patch> patches) {
      return !Collections.disjoint(allowed, patches);
    }
  }

  /**
   * Where a table keeps what it records of its files. That differs between any two writes, so only
   * a query's rows are compared.
   *
   * @param query has {@code %s} for the folder's path, or for the name of a statement's table
   */
  public record Records(String folder, String query) {}

  private final String name;
  private final String format;
  private final String query;
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> settings = new HashMap<>();
  private final List<Run> runs = new ArrayList<>();
  private String[] partitionColumns = {};
  private Optional<String> bucketColumn = Optional.empty();
  private Optional<String> tableDefinition = Optional.empty();
  private Optional<String> view = Optional.empty();
  private Optional<Records> records = Optional.empty();
  private Optional<Patch> blamed = Optional.empty();
  private UnaryOperator<byte[]> comparedPart = UnaryOperator.identity();
  private boolean fromCache;
  private boolean optional;
  private boolean shouldFail;

  public CertifyCase(String name, String format, String query) {
    this.name = name;
    this.format = format;
    this.query = query;
  }

  public CertifyCase option(String key, Object value) {
    options.put(key, value.toString());
    return this;
  }

  /** A session setting, named from after {@code spark.sql.} on. */
  public CertifyCase setting(String key, Object value) {
    settings.put("spark.sql." + key, value.toString());
    return this;
  }

  public CertifyCase partitionBy(String... columns) {
    partitionColumns = columns;
    return this;
  }

  public CertifyCase bucketBy(String column) {
    bucketColumn = Optional.of(column);
    return this;
  }

  /**
   * The statement makes the table, and has {@code %s} for its path, or for a statement's name for
   * it.
   */
  public CertifyCase appendingTo(String definition) {
    tableDefinition = Optional.of(definition);
    return this;
  }

  /** The query reads the view {@code source}, which is defined anew as a part of each run. */
  public CertifyCase reading(String definition) {
    view = Optional.of("create or replace temporary view source " + definition);
    return this;
  }

  public CertifyCase recordedIn(String folder, String recordsQuery) {
    records = Optional.of(new Records(folder, recordsQuery));
    return this;
  }

  /** The query is a statement that writes by itself, with {@code %s} for the name of its table. */
  public static CertifyCase ofStatement(String name, String statement) {
    return new CertifyCase(name, "", statement);
  }

  /**
   * No other patch touches the write without this one, so a difference is held against it alone.
   */
  public CertifyCase blaming(Patch patch) {
    blamed = Optional.of(patch);
    return this;
  }

  /**
   * For a format in which stock puts random bytes. The function blanks them in a file's content.
   */
  public CertifyCase comparing(UnaryOperator<byte[]> part) {
    comparedPart = part;
    return this;
  }

  public UnaryOperator<byte[]> comparedPart() {
    return comparedPart;
  }

  public boolean isStatement() {
    return format.isEmpty();
  }

  /** The patches that fail with a run. One whose code is known never takes the blame alone. */
  public Set<Patch> blamedFor(Run run, Set<Patch> unknown) {
    return blamed.filter(unknown::contains).map(Set::of).orElse(run.allowed);
  }

  /** The query's rows are cached, and stay so. No other case should have the same query. */
  public CertifyCase fromCache() {
    fromCache = true;
    return this;
  }

  /** Leaves the write out on a Spark that lacks its types or its format. */
  public CertifyCase optional() {
    optional = true;
    return this;
  }

  public CertifyCase failing() {
    shouldFail = true;
    return this;
  }

  public CertifyCase runWith(Patch first, Patch... others) {
    runs.add(new Run(EnumSet.of(first, others), EnumSet.of(first, others), false));
    return this;
  }

  /** Also switches on, in the last run, a patch that may decline. */
  public CertifyCase allowing(Patch patch) {
    runs.get(runs.size() - 1).allowed.add(patch);
    return this;
  }

  /** Repeats the last run under {@code verify}. */
  public CertifyCase andVerified() {
    Run last = runs.get(runs.size() - 1);
    runs.add(new Run(last.allowed, last.expected, true));
    return this;
  }

  public String name() {
    return name;
  }

  public String format() {
    return format;
  }

  public String query() {
    return query;
  }

  public Map<String, String> options() {
    return options;
  }

  public Map<String, String> settings() {
    return settings;
  }

  public List<Run> runs() {
    return runs;
  }

  public String[] partitionColumns() {
    return partitionColumns;
  }

  public Optional<String> bucketColumn() {
    return bucketColumn;
  }

  public Optional<String> tableDefinition() {
    return tableDefinition;
  }

  public Optional<String> viewStatement() {
    return view;
  }

  public Optional<Records> records() {
    return records;
  }

  public boolean isFromCache() {
    return fromCache;
  }

  public boolean isOptional() {
    return optional;
  }

  public boolean shouldFail() {
    return shouldFail;
  }
}
