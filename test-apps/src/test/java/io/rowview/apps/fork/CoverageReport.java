package io.rowview.apps.fork;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IBundleCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.internal.data.CRC64;
import org.jacoco.core.tools.ExecFileLoader;
import org.jacoco.report.DirectorySourceFileLocator;
import org.jacoco.report.FileMultiReportOutput;
import org.jacoco.report.IReportGroupVisitor;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.html.HTMLFormatter;

/**
 * One JaCoCo report for the unit tests and the forked JVMs. JaCoCo knows a class by a checksum,
 * which shading changes, so its own report would drop what the jar's classes have counted.
 */
public final class CoverageReport {
  private static final List<String> NOT_THE_PRODUCT = List.of("lowering", "test-apps", "bench");

  private CoverageReport() {}

  /** The argument is the project's folder. */
  public static void main(String[] arguments) throws IOException {
    Path root = Path.of(arguments[0]).normalize();
    ExecFileLoader counts = new ExecFileLoader();
    counts.load(root.resolve("target/jacoco.exec").toFile());
    File folder = root.resolve("target/coverage").toFile();
    IReportVisitor report = new HTMLFormatter().createVisitor(new FileMultiReportOutput(folder));
    report.visitInfo(counts.getSessionInfoStore().getInfos(), List.of());
    IReportGroupVisitor project = report.visitGroup("rowview");
    for (Path module : modules(root)) {
      IBundleCoverage bundle = analyze(module, counts.getExecutionDataStore());
      File sources = module.resolve("src/main/java").toFile();
      project.visitBundle(bundle, new DirectorySourceFileLocator(sources, "UTF-8", 2));
      System.out.printf(
          "%-16s %3.0f%% of lines, %3.0f%% of branches%n",
          bundle.getName(),
          100 * bundle.getLineCounter().getCoveredRatio(),
          100 * bundle.getBranchCounter().getCoveredRatio());
    }
    report.visitEnd();
    System.out.println("The report is " + new File(folder, "index.html"));
  }

  private static List<Path> modules(Path root) throws IOException {
    try (Stream<Path> folders = Files.list(root)) {
      return folders
          .filter(folder -> Files.isDirectory(folder.resolve("target/classes")))
          .filter(folder -> !NOT_THE_PRODUCT.contains(folder.getFileName().toString()))
          .sorted()
          .toList();
    }
  }

  /** Credits each class with the counts of every class of its name. */
  private static IBundleCoverage analyze(Path module, ExecutionDataStore counts)
      throws IOException {
    Path classes = module.resolve("target/classes");
    ExecutionDataStore merged = new ExecutionDataStore();
    for (ExecutionData data : counts.getContents()) {
      Path file = classes.resolve(data.getName() + ".class");
      if (Files.exists(file)) {
        long id = CRC64.classId(Files.readAllBytes(file));
        merged.put(new ExecutionData(id, data.getName(), data.getProbes()));
      }
    }
    CoverageBuilder coverage = new CoverageBuilder();
    // The agent's META-INF has copies of other modules' classes.
    new Analyzer(merged, coverage).analyzeAll(classes.resolve("io").toFile());
    return coverage.getBundle(module.getFileName().toString());
  }
}
