package io.rowview.engine.write.route;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.Format;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;

/** Whether all that will see a write's rows is known to keep none, and to take any kind of row. */
public final class ViewEligibility {
  private ViewEligibility() {}

  public static Optional<Refusal> refusal(Write write, WriteJob job) {
    Optional<String> tracker = job.unknownTracker();
    if (tracker.isPresent()) {
      return Refusal.of(Reason.UNKNOWN_TRACKER, tracker.get());
    }
    if (job.format().isEmpty()) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, job.factoryName());
    }
    Format format = job.format().get();
    return format
        .refusalOfViews(write.task(), job.hadoopConf())
        .or(
            () ->
                Shape.obstacle(job.schema())
                    .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type)))
        .or(() -> write.decorators().refusalOf(format, job));
  }
}
