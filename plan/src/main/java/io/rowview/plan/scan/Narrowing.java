package io.rowview.plan.scan;

import java.util.Set;
import java.util.function.Supplier;

/**
 * The fields that a scan's rows keep, for the code above the scan. All others become null.
 *
 * @param lookedAt the fields that filters and computed columns depend on, found in another way than
 *     the needed ones
 */
public record Narrowing(Set<Integer> needed, Supplier<Set<Integer>> lookedAt) {}
