package io.rowview.engine.format.parquet.values;

import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/**
 * The values of one page.
 *
 * @param bounds the least and the greatest, boxed or as a {@link Binary}; empty without a value
 */
public record EncodedPage(BytesInput bytes, int nulls, List<?> bounds) {
  public void addTo(Statistics<?> statistics) {
    statistics.incrementNumNulls(nulls);
    for (Object bound : bounds) {
      if (bound instanceof Long number) {
        statistics.updateStats(number.longValue());
      } else if (bound instanceof Integer number) {
        statistics.updateStats(number.intValue());
      } else if (bound instanceof Double number) {
        statistics.updateStats(number.doubleValue());
      } else if (bound instanceof Float number) {
        statistics.updateStats(number.floatValue());
      } else if (bound instanceof Boolean truth) {
        statistics.updateStats(truth.booleanValue());
      } else {
        statistics.updateStats((Binary) bound);
      }
    }
  }
}
