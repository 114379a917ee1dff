package io.rowview.apps.harness;

/**
 * A MERGE into {@code TABLE} of some changed rows of the view {@code keyed}, which that was made
 * of.
 */
public final class RandomMerge {
  public static final String TARGET = "select * from keyed where id % 11 > 0";

  /** Its source has one key twice. */
  public static final String AMBIGUOUS =
      "merge into TABLE t using (select * from keyed union all select * from keyed where id = 7919) s on t.id = s.id when matched then update set * when not matched then insert *";

  private RandomMerge() {}

  public static String draw(RandomTable draw) {
    return "merge into TABLE t using (select * from keyed where id %% %d = 0) s on t.id = s.id %s %s when not matched then insert * %s"
        .formatted(
            draw.oneOf(1, 2),
            draw.oneOf("", "when matched and s.k = 0 then delete"),
            draw.oneOf(
                "when matched then update set *",
                "when matched and t.k > 0 then update set t.note = s.mark"),
            draw.oneOf("", "when not matched by source and t.k = 1 then update set t.mark = null"));
  }
}
