package io.rowview.runtime;

import io.rowview.matrix.Feature;
import io.rowview.matrix.Library;
import io.rowview.matrix.Part;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the agent has applied to one copy of a hooked library. The agent writes it, and the write
 * path reads it. A library that arrives later than Spark also goes by what its Spark was given.
 */
public final class Installation {
  private final Settings settings;
  private final @Nullable Installation spark;
  private final Map<Library, Selection> selections = new ConcurrentHashMap<>();
  private final Map<Part, String> refusals = new ConcurrentHashMap<>();
  private final Set<Patch> absent = ConcurrentHashMap.newKeySet();
  private volatile ClassLoader adviceLoader = Installation.class.getClassLoader();
  private volatile LaterCopies laterCopies = (patch, type) -> Optional.empty();

  /** Finds the copies of the libraries that arrive later than Spark. */
  public interface LaterCopies {
    /** That of the copy which has this class, of the library whose own patch this is. */
    Optional<Installation> beside(Patch patch, Class<?> type);
  }

  public Installation(Settings settings) {
    this(settings, null);
  }

  private Installation(Settings settings, @Nullable Installation spark) {
    this.settings = settings;
    this.spark = spark;
  }

  /** That of a library which writes through this Spark. */
  public Installation beneath() {
    return new Installation(settings, this);
  }

  public Settings settings() {
    return settings;
  }

  public void add(Selection selection) {
    selections.put(selection.library(), selection);
    selection.refusals().forEach(this::refuse);
    if (selection.absent()) {
      absent.addAll(selection.library().ownPatches());
    }
  }

  public void findLaterCopiesWith(LaterCopies copies) {
    laterCopies = copies;
  }

  public void loadAdviceWith(ClassLoader loader) {
    adviceLoader = loader;
  }

  /** The loader that defines our classes for this copy. */
  public ClassLoader adviceLoader() {
    return adviceLoader;
  }

  /** That of the copy which has this class, of the later library whose own patch this is. */
  public Optional<Installation> copyWith(Patch patch, Class<?> type) {
    return laterCopies.beside(patch, type);
  }

  public void refuse(Part part, String why) {
    refusals.putIfAbsent(part, why);
  }

  public Optional<Selection> selection(Library library) {
    Selection own = selections.get(library);
    return own == null && spark != null ? spark.selection(library) : Optional.ofNullable(own);
  }

  /** Nothing for a library that is absent or unknown. */
  public Optional<String> generation(Library library) {
    return selection(library).flatMap(Selection::generation);
  }

  /** Whether the patch has no work, since its library is not installed. That is no refusal. */
  public boolean isAbsent(Patch patch) {
    return absent.contains(patch);
  }

  /**
   * Whether the matrix vouches for the code that a patch depends on, even if it is switched off.
   */
  public boolean knowsCodeOf(Patch patch) {
    return !isAbsent(patch) && obstacle(patch).isEmpty();
  }

  /**
   * The same for a table format's patch, in the copy of its library that has this class. Any task
   * may meet such a class, as when it reads an Iceberg table and writes plain files.
   */
  public boolean knowsCodeOf(Patch patch, Class<?> type) {
    return copyWith(patch, type).filter(copy -> copy.knowsCodeOf(patch)).isPresent();
  }

  /** Why a patch that the user wants is not applied. */
  public Optional<String> refusal(Patch patch) {
    return settings.patches().contains(patch) && !isAbsent(patch)
        ? obstacle(patch)
        : Optional.empty();
  }

  public Map<Patch, String> refusals() {
    Map<Patch, String> wanted = new EnumMap<>(Patch.class);
    for (Patch patch : Patch.values()) {
      refusal(patch).ifPresent(why -> wanted.put(patch, why));
    }
    return wanted;
  }

  /** The features that patches which are on must do without, each with why. */
  public Map<Feature, String> lostFeatures() {
    Map<Feature, String> lost = new EnumMap<>(Feature.class);
    for (Feature feature : Feature.values()) {
      for (Patch patch : Patch.values()) {
        if (feature.belongsTo(patch) && isOn(patch)) {
          obstacle(feature).ifPresent(why -> lost.put(feature, why));
        }
      }
    }
    return lost;
  }

  public boolean isOn(Patch patch) {
    return settings.patches().contains(patch) && knowsCodeOf(patch);
  }

  /** Nothing if the matrix vouches for the code that the feature depends on. */
  public Optional<Refusal> refusalOf(Feature feature) {
    return obstacle(feature)
        .map(why -> new Refusal(Reason.UNKNOWN_BUILD, why + ", for " + feature.id()));
  }

  private Optional<String> obstacle(Part part) {
    String own = refusals.get(part);
    return own == null && spark != null ? spark.obstacle(part) : Optional.ofNullable(own);
  }
}
