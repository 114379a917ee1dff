package io.rowview.advice.hadoop;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.TappableStream;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import java.io.DataOutputStream;
import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;

/** Hadoop's stream casts the one beneath it, which counts the position; a tap goes below both. */
public record HadoopStream(Object counter) {
  private static final HostField OUT = HostField.of(FilterOutputStream.class, "out");

  /**
   * Nothing for a subclass that may send its bytes another way, or if the JDK keeps java.io shut.
   */
  public static Optional<HadoopStream> of(Object stream) {
    boolean tappable =
        stream instanceof FSDataOutputStream
            && DynamicMembers.inherits(
                stream, DataOutputStream.class, "write", byte[].class, int.class, int.class)
            && FilterOutputStream.class
                .getModule()
                .isOpen("java.io", HadoopStream.class.getModule());
    return tappable ? Optional.of(new HadoopStream(OUT.get(stream))) : Optional.empty();
  }

  public void tap(FileStream.Tap tap) {
    TappableStream tapped = new TappableStream((OutputStream) OUT.get(counter));
    tapped.tap(tap);
    OUT.set(counter, tapped);
  }
}
