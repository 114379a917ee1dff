package io.rowview.advice.parse;

import io.rowview.engine.parse.ParsedColumns;
import io.rowview.engine.parse.RecordLayout;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.scan.Scans;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.rdd.RDD;

/** The patch in one task. */
record Parsing(Task task, SourceDecorators decorators) {
  void prepare(RDD<?> scan) {
    new Scans(task, decorators).prepareText(scan);
  }

  boolean accepts(Optional<Refusal> refusal) {
    return task.accepts(Patch.PARSE, refusal);
  }

  ValueSettings valueSettings(TimeOptions times) {
    return new ValueSettings(times::readingOf, task.counters().valueFallbacksOf(Patch.PARSE));
  }

  ParsedColumns columns(RecordLayout layout, RecordParser parser) {
    return new ParsedColumns(task, layout, parser, decorators.parsing(layout.row()));
  }
}
