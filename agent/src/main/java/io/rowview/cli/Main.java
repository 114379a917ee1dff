package io.rowview.cli;

import io.rowview.runtime.Log;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "rowview",
    description =
        "Makes Apache Spark write the same files faster. Run it as java -jar rowview.jar.",
    subcommands = {
      EstimateCommand.class,
      CheckCommand.class,
      CertifyCommand.class,
      ReportCommand.class,
      BuildsCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int OK = 0;
  static final int REFUSED = 1;
  static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setSubcommandsCaseInsensitive(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::explain);
  }

  /** An {@link IOException} is the user's to mend; anything else is a bug, and shows its stack. */
  private static int explain(Exception failure, CommandLine command, ParseResult unused) {
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      command.getErr().println("rowview: " + Log.printable(String.valueOf(failure.getMessage())));
    } else {
      failure.printStackTrace(command.getErr());
    }
    command.getErr().flush();
    return BAD_USAGE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"rowview " + Log.VERSION};
    }
  }
}
