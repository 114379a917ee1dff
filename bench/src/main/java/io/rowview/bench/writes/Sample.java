package io.rowview.bench.writes;

/**
 * One run of a workload.
 *
 * @param cpuSeconds of the whole process, with its compiler and collector threads
 * @param taskSeconds the CPU time of Spark's tasks
 * @param declined the arm's patch left the case to Spark, by a rule that it reported
 * @param files a digest of the output, where that must be stock's
 * @param eventLog empty unless the assignment asks for one
 */
record Sample(
    double wallSeconds,
    double cpuSeconds,
    double taskSeconds,
    double heapMebibytes,
    boolean declined,
    String files,
    String eventLog) {}
