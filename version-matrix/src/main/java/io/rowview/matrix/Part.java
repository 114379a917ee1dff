package io.rowview.matrix;

import java.util.Comparator;
import java.util.Set;

/**
 * What the matrix admits or refuses as one: a patch, or a feature that its patch can do without.
 */
public sealed interface Part permits Patch, Feature {
  Comparator<Part> BY_ID = Comparator.comparing(Part::id);

  /** The name in targets, in the matrix and in messages. */
  String id();

  /** The patch whose comparisons in {@code certify} vouch for it. */
  Patch patch();

  /** That patch, and any other without which no write of {@code certify} reaches this part. */
  Set<Patch> comparedWith();

  /** Whether it is that patch, or one of its features. */
  boolean belongsTo(Patch other);

  static Part named(String id) {
    for (Feature feature : Feature.values()) {
      if (feature.id().equals(id)) {
        return feature;
      }
    }
    return Patch.named(id);
  }
}
