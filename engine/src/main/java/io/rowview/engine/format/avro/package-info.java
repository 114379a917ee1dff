/** Encodes Avro's records from columns. Avro's own writer frames and compresses the blocks. */
@NullMarked
package io.rowview.engine.format.avro;

import org.jspecify.annotations.NullMarked;
