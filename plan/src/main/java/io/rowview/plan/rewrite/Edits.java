package io.rowview.plan.rewrite;

import java.util.Arrays;
import java.util.BitSet;

/** Changes to a stage's tokens. All other code stays as it was. */
final class Edits {
  private final Code code;
  private final String[] before;
  private final BitSet dropped = new BitSet();

  Edits(Code code) {
    this.code = code;
    this.before = new String[code.size()];
    Arrays.fill(before, "");
  }

  /** After whatever has been inserted there already. */
  void insert(int place, String text) {
    before[place] += text + " ";
  }

  void replace(Code.Range range, String text) {
    insert(range.from(), text);
    dropped.set(range.from(), range.to());
  }

  void addMember(String declaration) {
    insert(code.size() - 1, "private " + declaration + "\n");
  }

  String source() {
    StringBuilder source = new StringBuilder();
    for (int place = 0; place < code.size(); place++) {
      source.append(before[place]);
      if (!dropped.get(place)) {
        source
            .append(code.at(place))
            .append(code.is(place, ";") || code.is(place, "{") ? '\n' : ' ');
      }
    }
    return source.toString();
  }
}
