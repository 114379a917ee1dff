/** Works out from the event logs of stock Spark what rowview would save. */
@NullMarked
package io.rowview.estimate;

import org.jspecify.annotations.NullMarked;
