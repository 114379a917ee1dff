package io.rowview.engine.format.orc.tree;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.memory.Budget;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.StringRedBlackTree;

/**
 * Stands in for ORC's red-black tree of strings: a hash table that is sorted once per stripe, and
 * reports the size that the tree would have. The table takes more memory than the tree, so one that
 * outgrows the task's budget moves into the tree for the rest of the stripe.
 */
public final class HashedDictionary implements Dictionary {
  /** What an entry takes here beyond its place in the tree, sorting included. */
  private static final int ENTRY_OVERHEAD = 80;

  private static final int BUDGET_STEP = 16 << 10;

  /** The tree keeps its text in chunks of this size, and three ints per entry in others. */
  private static final int TREE_TEXT_CHUNK = 32 << 10;

  private static final int TREE_ENTRY_CHUNK = INITIAL_DICTIONARY_SIZE;

  private final StringRedBlackTree tree;
  private final Budget budget;
  private BytesDictionary table = new BytesDictionary();
  private Integer[] sorted = {};
  private long charged;
  private long granted;
  private boolean moved;

  public HashedDictionary(StringRedBlackTree emptyTree, Budget budget) {
    this.tree = emptyTree;
    this.budget = budget.part();
  }

  @Override
  public int add(byte[] bytes, int offset, int length) {
    if (!moved && length > BUDGET_STEP && !mayGrowBy(length)) {
      moveToTree();
    }
    if (moved) {
      return tree.add(bytes, offset, length);
    }
    int known = table.size();
    int id = table.idOf(bytes, offset, length);
    if (id == known) {
      charged += length + ENTRY_OVERHEAD;
      if (!mayGrowBy(0)) {
        moveToTree();
      }
    }
    return id;
  }

  @Override
  public int size() {
    return moved ? tree.size() : table.size();
  }

  @Override
  public long getSizeInBytes() {
    if (moved || table.size() == 0) {
      return tree.getSizeInBytes();
    }
    long text = table.byteCount() - (long) Integer.BYTES * table.size();
    long entryChunks = (table.size() - 1L + TREE_ENTRY_CHUNK) / TREE_ENTRY_CHUNK;
    return (text / TREE_TEXT_CHUNK + 1) * TREE_TEXT_CHUNK
        + entryChunks * TREE_ENTRY_CHUNK * 3 * Integer.BYTES;
  }

  @Override
  public void visit(Visitor visitor) throws IOException {
    if (moved) {
      tree.visit(visitor);
      return;
    }
    if (sorted.length != table.size()) {
      sorted = IntStream.range(0, table.size()).boxed().toArray(Integer[]::new);
      Arrays.sort(sorted, this::compare);
    }
    for (int id : sorted) {
      visitor.visit(new Entry(id));
    }
  }

  @Override
  public int writeTo(OutputStream out, int id) throws IOException {
    if (moved) {
      return tree.writeTo(out, id);
    }
    int length = table.lengths()[id];
    // As the tree does not, since an empty write makes a stream allocate its buffer.
    if (length > 0) {
      out.write(table.bytes(), table.starts()[id], length);
    }
    return length;
  }

  @Override
  public void getText(Text result, int id) {
    ByteBuffer text = getText(id);
    result.set(text.array(), text.arrayOffset() + text.position(), text.remaining());
  }

  @Override
  public ByteBuffer getText(int id) {
    return moved
        ? tree.getText(id)
        : ByteBuffer.wrap(table.bytes(), table.starts()[id], table.lengths()[id]);
  }

  @Override
  public void clear() {
    dropTable();
    tree.clear();
    moved = false;
  }

  private void moveToTree() {
    for (int id = 0; id < table.size(); id++) {
      tree.add(table.bytes(), table.starts()[id], table.lengths()[id]);
    }
    dropTable();
    moved = true;
  }

  private void dropTable() {
    table = new BytesDictionary();
    sorted = new Integer[0];
    budget.tryHold(0);
    charged = 0;
    granted = 0;
  }

  /** Text counts too, since it is held twice while it moves into the tree. */
  private boolean mayGrowBy(long bytes) {
    long needed = charged + bytes;
    if (needed > granted && budget.tryHold(needed + BUDGET_STEP)) {
      granted = needed + BUDGET_STEP;
    }
    return needed <= granted;
  }

  private int compare(int a, int b) {
    long[] heads = table.heads();
    if (heads[a] != heads[b]) {
      return Long.compareUnsigned(Long.reverseBytes(heads[a]), Long.reverseBytes(heads[b]));
    }
    int[] starts = table.starts();
    int[] lengths = table.lengths();
    return Arrays.compareUnsigned(
        table.bytes(),
        starts[a],
        starts[a] + lengths[a],
        table.bytes(),
        starts[b],
        starts[b] + lengths[b]);
  }

  private final class Entry implements VisitorContext {
    private final int id;

    Entry(int id) {
      this.id = id;
    }

    @Override
    public int getOriginalPosition() {
      return id;
    }

    @Override
    public void writeBytes(OutputStream out) throws IOException {
      writeTo(out, id);
    }

    @Override
    public Text getText() {
      Text text = new Text();
      HashedDictionary.this.getText(text, id);
      return text;
    }

    @Override
    public int getLength() {
      return table.lengths()[id];
    }
  }
}
