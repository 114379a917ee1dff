package io.rowview.catalog;

import io.rowview.matrix.Library;

/**
 * A library that another carries inside it, under other names. Our code for the former is defined
 * again for each copy of the carrier, with those names.
 *
 * @param hostPackage the carried library's own package, with a dot at its end
 * @param prefix what the carrier puts before that
 */
public record Relocation(Library library, String hostPackage, String prefix) {}
