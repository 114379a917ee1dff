package io.rowview.catalog;

import io.rowview.matrix.Library;
import java.util.List;

/**
 * A library that another carries inside it, under other names. Our code for the former is defined
 * again for each copy of the carrier, with those names.
 *
 * @param hostPackage the carried library's own package, with a dot at its end
 * @param prefix what the carrier puts before that
 * @param packages ours that name the carried library, each with a dot at its end
 */
public record Relocation(
    Library library, String hostPackage, String prefix, List<String> packages) {}
