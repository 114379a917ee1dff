package io.rowview.engine.parse;

import java.util.Optional;

/**
 * The texts that have a meaning of their own in a CSV field.
 *
 * @param empty what {@code ""} stands for; absent if that is null
 */
public record CsvWords(
    String nullValue,
    Optional<String> empty,
    String nan,
    String negativeInfinity,
    String positiveInfinity) {}
