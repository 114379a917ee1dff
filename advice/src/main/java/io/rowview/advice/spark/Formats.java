package io.rowview.advice.spark;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Tasks;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file formats that we know by the class of one of Spark's writers or factories. A format
 * may come with a job, in a library of its own, and then each copy of that library has its own.
 */
final class Formats {
  /** A copy of a library that has one of Spark's formats, and that format's patch. */
  private record Copy(Patch patch, Installation installation) {}

  private final Installation spark;
  private final Catalog catalog;
  private @Nullable List<Format> ofSpark;

  /** A value lies in the class that it is for, and so goes when a job's class loader does. */
  private final ClassValue<List<Format>> byClass =
      new ClassValue<>() {
        @Override
        protected List<Format> computeValue(Class<?> type) {
          return copyWith(type).map(Formats::formatsOf).orElseGet(() -> formatsOfSpark());
        }
      };

  Formats(Installation spark, Catalog catalog) {
    this.spark = spark;
    this.catalog = catalog;
  }

  /** The formats that this writer or factory may be of. */
  List<Format> candidatesFor(Object writerOrFactory) {
    return byClass.get(writerOrFactory.getClass());
  }

  /** A copy that the matrix refuses has no hook, so the write's factory must tell of it. */
  void noteRefusal(Tasks tasks, Object description) {
    copyWith(((WriteJobDescription) description).outputWriterFactory().getClass())
        .ifPresent(
            copy ->
                copy.installation
                    .refusal(copy.patch)
                    .map(why -> new Refusal(Reason.UNKNOWN_BUILD, why))
                    .ifPresent(
                        why -> tasks.begun().ifPresent(task -> task.declined(why, copy.patch))));
  }

  /** A format may keep counts for the whole executor, so its writer and its factory share it. */
  private synchronized List<Format> formatsOfSpark() {
    if (ofSpark == null) {
      ofSpark =
          catalog.spark().packages().stream()
              .filter(FormatAdvice.class::isInstance)
              .flatMap(advice -> ((FormatAdvice) advice).formats(spark).stream())
              .toList();
    }
    return ofSpark;
  }

  /** Nothing is known of the writers of an unknown build, not even that they keep no row. */
  private static List<Format> formatsOf(Copy copy) {
    return copy.installation.knowsCodeOf(copy.patch)
        ? ((FormatAdvice) Catalog.adviceOf(copy.patch, copy.installation.adviceLoader()))
            .formats(copy.installation)
        : List.of();
  }

  private Optional<Copy> copyWith(Class<?> type) {
    return catalog.later().stream()
        .map(HookedLibrary::library)
        .filter(library -> library.hasMarkerBeside(type.getName()))
        .flatMap(library -> library.ownPatches().stream())
        .filter(patch -> patch.kind() == Patch.Kind.ENCODER)
        .findFirst()
        .flatMap(patch -> spark.copyWith(patch, type).map(copy -> new Copy(patch, copy)));
  }
}
