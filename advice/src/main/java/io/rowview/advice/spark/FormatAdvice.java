package io.rowview.advice.spark;

import io.rowview.catalog.AdvicePackage;
import io.rowview.engine.format.Format;
import io.rowview.runtime.Installation;
import java.util.List;

/**
 * A package of advice that adapts some of Spark's file formats. If it hooks a library of its own,
 * the format's factory and writer must lie in the Java package of that library's marker class.
 */
public interface FormatAdvice extends AdvicePackage {
  /** None if the format's library is absent. */
  List<Format> formats(Installation installation);
}
