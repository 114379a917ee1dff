package io.rowview.reflect;

import io.rowview.matrix.Patch;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the patches that use a {@link HostMember}, or all those that a class declares. A test
 * requires the member to be among each one's fingerprint targets.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface Serves {
  Patch[] value() default {};

  /** Stands for all patches of these kinds, and so for those that are added later. */
  Patch.Kind[] kinds() default {};
}
