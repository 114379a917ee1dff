package io.rowview.certify;

import static java.util.stream.Collectors.joining;

import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Chooses the generation of advice that {@code certify} tries on each library. */
public final class Generations {
  private Generations() {}

  /**
   * One for each library that is installed: the user's choice, or else that of its version.
   *
   * @param chosen by the library's id, in any letter case
   */
  public static Map<Library, String> toTry(
      List<Library> libraries, ClassFiles files, Map<String, String> chosen) throws IOException {
    Map<Library, String> generations = new LinkedHashMap<>();
    for (Library library : libraries) {
      if (library.isIn(files)) {
        generations.put(library, library.likelyGeneration(library.versionIn(files)));
      }
    }
    for (Map.Entry<String, String> choice : chosen.entrySet()) {
      String id = choice.getKey().strip();
      Library library =
          generations.keySet().stream()
              .filter(each -> each.id().equalsIgnoreCase(id) || each.title().equalsIgnoreCase(id))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IOException(
                          "--generation names '"
                              + id
                              + "'; the libraries here are "
                              + generations.keySet().stream()
                                  .map(Library::id)
                                  .collect(joining(", "))));
      String generation = choice.getValue().strip().toLowerCase(Locale.ROOT);
      if (!library.generations().contains(generation)) {
        throw new IOException(
            library
                + " has no generation '"
                + generation
                + "'; it has "
                + String.join(", ", library.generations()));
      }
      generations.put(library, generation);
    }
    return generations;
  }
}
