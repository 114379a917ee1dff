package io.rowview.bench.writes;

import java.util.List;

/**
 * What one JVM will be asked to do. It is handed over as JSON.
 *
 * @param work a folder for this JVM alone
 * @param logsEvents whether each run leaves an event log there
 */
record Assignment(Arm arm, List<Workload> workloads, int slots, String work, boolean logsEvents) {}
