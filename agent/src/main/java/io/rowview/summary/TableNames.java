package io.rowview.summary;

import java.util.HashMap;
import java.util.Map;

/**
 * Gives each table one name. An Iceberg table has the name that Iceberg gives it. Any other goes by
 * its folder, which is all that its tasks know.
 */
public final class TableNames {
  /**
   * A table as one task knows it. Iceberg's name lacks the catalog while the table is being
   * created.
   */
  public record Known(String folder, String icebergName) {
    static final Known NONE = new Known("", "");
  }

  private final Map<String, String> longestByFolder = new HashMap<>();

  public void note(Known table) {
    if (!table.icebergName.isEmpty()) {
      longestByFolder.merge(
          table.folder,
          table.icebergName,
          (one, other) -> one.length() >= other.length() ? one : other);
    }
  }

  public String nameOf(Known table) {
    if (table.icebergName.isEmpty()) {
      return table.folder.isEmpty() ? Words.UNKNOWN : table.folder;
    }
    String longest = longestByFolder.getOrDefault(table.folder, "");
    return longest.endsWith("." + table.icebergName) ? longest : table.icebergName;
  }
}
