package io.rowview.advice.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.Catalyst;
import java.util.List;
import net.jqwik.api.Example;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

class FieldPathsTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("id int, outer struct<a: string, inner: struct<x: int, y: int, z: int>>");

  private final List<Attribute> row = Catalyst.fieldsOf(SCHEMA);
  private final Expression inner = Catalyst.field(row.get(1), 1);

  @Example
  void readsAPathFromTheColumnInwards() {
    assertThat(FieldPaths.of(row.get(0), row)).contains(List.of(0));
    assertThat(FieldPaths.of(Catalyst.field(row.get(1), 0), row)).contains(List.of(1, 0));
    assertThat(FieldPaths.of(Catalyst.field(inner, 2), row)).contains(List.of(1, 1, 2));
  }

  @Example
  void findsAColumnByItsIdAndNotByItsName() {
    Attribute namesake = Catalyst.fieldsOf(SCHEMA).get(0);
    assertThat(FieldPaths.of(namesake.withName("other"), List.of(row.get(0), namesake)))
        .contains(List.of(1));
  }

  @Example
  void findsNoPathInWhatDoesMoreThanPickAField() {
    Expression chosen = new If(new IsNull(row.get(0)), inner, inner);
    assertThat(FieldPaths.of(new IsNull(inner), row)).isEmpty();
    assertThat(FieldPaths.of(Catalyst.field(chosen, 0), row)).isEmpty();
    assertThat(FieldPaths.of(new Literal(1, DataTypes.IntegerType), row)).isEmpty();
  }

  @Example
  void listsEachNodeBeforeItsChildren() {
    Expression left = new IsNull(inner);
    Expression right = new IsNull(row.get(0));
    Expression both = new And(left, right);
    assertThat(FieldPaths.nodesOf(both))
        .containsExactly(both, left, inner, row.get(1), right, row.get(0));
  }
}
