/** The advice that is inlined into Iceberg's writers. It has no logic, and calls only the gate. */
@NullMarked
package io.rowview.advice.iceberg.hook;

import org.jspecify.annotations.NullMarked;
