package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import io.rowview.engine.format.parquet.values.ValuesFactory;
import io.rowview.engine.memory.Budget;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * The writers of a schema: Spark's types, walked beside the Parquet types that they are stored as.
 */
final class NodeTree {
  private final ValueRules rules;
  private final List<ColumnDescriptor> descriptors;
  private final Shape row;
  private final Workspace workspace;
  private final Budget budget;
  private final List<LeafEncoder> leaves = new ArrayList<>();
  private final List<Node> fields;

  NodeTree(Shape row, MessageType schema, ValueRules rules, Workspace workspace, Budget budget) {
    this.row = row;
    this.workspace = workspace;
    this.budget = budget;
    this.rules = rules;
    this.descriptors = schema.getColumns();
    this.fields = fields(row, schema, 0, 0);
  }

  List<LeafEncoder> leaves() {
    return leaves;
  }

  void write(Column[] columns, int from, int to) {
    workspace.entries.setRows(from, to);
    Node.writeAll(fields, columns, workspace.entries, from, to);
  }

  void writeInSlices(InternalRow record) {
    new RowSlicer(workspace).writeFields(fields, row, record, 0);
  }

  private List<Node> fields(Shape shape, GroupType group, int repetition, int definition) {
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < shape.children().size(); i++) {
      Type type = group.getType(i);
      NullRule rule = rules.nullRuleOf(type, shape.kind() == Kind.MAP && i == 0);
      nodes.add(node(shape.child(i), type, rule, shape.hasElements(), repetition, definition));
    }
    return nodes;
  }

  private Node node(
      Shape shape, Type type, NullRule rule, boolean element, int repetition, int nullLevel) {
    if (type.isPrimitive()) {
      Conversion conversion = rules.conversionOf(shape, type.asPrimitiveType(), element);
      LeafEncoder leaf =
          new LeafEncoder(
              descriptors.get(leaves.size()),
              rules,
              rule,
              ValuesFactory.create(
                  shape, type.asPrimitiveType(), conversion, workspace.scratch, budget),
              conversion,
              workspace,
              budget);
      leaves.add(leaf);
      return leaf;
    }
    GroupType group = type.asGroupType();
    int level = nullLevel + (type.isRepetition(Repetition.OPTIONAL) ? 1 : 0);
    if (shape.hasFields()) {
      return new Node.Group(rule, nullLevel, fields(shape, group, repetition, level));
    }
    boolean twoLevel = shape.kind() == Kind.LIST && rules.hasTwoLevels(shape);
    GroupType holder = twoLevel ? group : group.getType(0).asGroupType();
    return new Node.Repeated(
        rule, nullLevel, level, repetition + 1, fields(shape, holder, repetition + 1, level + 1));
  }
}
