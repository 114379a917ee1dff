package io.rowview.engine.format.orc.tree;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.memory.Budget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.StringRedBlackTree;

class HashedDictionaryTest {
  @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
  void behavesAsOrcsTreeWithinAndBeyondItsBudget(@ForAll long seed) throws IOException {
    long budget = 1L << new Random(seed).nextInt(10, 26);
    Dictionary hashed = new HashedDictionary(tree(), Budget.of(budget));

    assertThat(trace(hashed, seed)).isEqualTo(trace(tree(), seed));
  }

  private static StringRedBlackTree tree() {
    return new StringRedBlackTree(Dictionary.INITIAL_DICTIONARY_SIZE);
  }

  private static List<Object> trace(Dictionary dictionary, long seed) throws IOException {
    Random random = new Random(seed);
    List<Object> trace = new ArrayList<>();
    ByteArrayOutputStream sorted = new ByteArrayOutputStream();
    for (int stripe = 0; stripe < 2; stripe++) {
      int longest = 2 + random.nextInt(30);
      for (int i = random.nextInt(10_000); i > 0; i--) {
        byte[] value = new byte[random.nextInt(longest)];
        for (int at = 0; at < value.length; at++) {
          value[at] = (byte) (random.nextInt(2) * 200);
        }
        trace.add(dictionary.add(value, 0, value.length));
        trace.add(dictionary.getSizeInBytes());
      }
      dictionary.visit(
          entry -> {
            trace.add(List.of(entry.getOriginalPosition(), entry.getLength()));
            entry.writeBytes(sorted);
          });
      dictionary.clear();
    }
    trace.add(ByteBuffer.wrap(sorted.toByteArray()));
    return trace;
  }
}
