package dev.eigendex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eigendex.cli.command.BackupCommand;
import dev.eigendex.cli.command.CheckCommand;
import dev.eigendex.cli.command.CompletionCommand;
import dev.eigendex.cli.command.DeleteCommand;
import dev.eigendex.cli.command.DemoCommand;
import dev.eigendex.cli.command.DropCommand;
import dev.eigendex.cli.command.EnrollCommand;
import dev.eigendex.cli.command.ExportCommand;
import dev.eigendex.cli.command.GalleriesCommand;
import dev.eigendex.cli.command.ListCommand;
import dev.eigendex.cli.command.PurgeCommand;
import dev.eigendex.cli.command.ReindexCommand;
import dev.eigendex.cli.command.RelabelCommand;
import dev.eigendex.cli.command.RestoreCommand;
import dev.eigendex.cli.command.SearchCommand;
import dev.eigendex.cli.command.ServeCommand;
import dev.eigendex.cli.command.StatusCommand;
import dev.eigendex.cli.command.VerifyCommand;
import dev.eigendex.cli.option.EnvironmentDefaults;
import dev.eigendex.cli.option.GlobalOptions;
import dev.eigendex.cli.output.Output;
import dev.eigendex.cli.output.Terminal;
import dev.eigendex.cli.report.CompareCommand;
import dev.eigendex.cli.report.EigenimagesCommand;
import dev.eigendex.cli.report.EvaluateCommand;
import dev.eigendex.cli.report.ReconstructCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point, and the list of commands. */
@Command(
    name = "eigendex",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          DemoCommand.class,
          ServeCommand.class,
          EnrollCommand.class,
          SearchCommand.class,
          VerifyCommand.class,
          ListCommand.class,
          DeleteCommand.class,
          RelabelCommand.class,
          StatusCommand.class,
          GalleriesCommand.class,
          DropCommand.class,
          ReindexCommand.class,
          PurgeCommand.class,
          CheckCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          ExportCommand.class,
          EvaluateCommand.class,
          CompareCommand.class,
          EigenimagesCommand.class,
          ReconstructCommand.class,
          CompletionCommand.class);

  @Mixin final GlobalOptions globals;
  final Output output;
  final Map<String, String> environment;
  final Signals signals = new Signals();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 99,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      order = 100,
      description = "Show the version.")
  boolean version;

  private final Writer out;
  private final Writer err;

  public Main(
      Writer out, Writer err, Map<String, String> environment, BooleanSupplier errIsTerminal) {
    this.out = out;
    this.err = err;
    this.environment = environment;
    this.output = new Output(out, err, errIsTerminal);
    this.globals = new GlobalOptions(environment);
  }

  public static void main(String[] arguments) {
    Main main =
        new Main(
            writer(FileDescriptor.out),
            writer(FileDescriptor.err),
            System.getenv(),
            Terminal::isStandardError);
    Log.sendTo(main.output);
    System.exit(main.signals.interrupting(() -> main.run(arguments)));
  }

  /** Runs one command, and returns its exit status. */
  public int run(String... arguments) {
    Failures failures = new Failures(output, environment.containsKey("EIGENDEX_DEBUG"));
    CommandLine line = new CommandLine(this);
    needed(arguments).forEach(line::addSubcommand);
    line.setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .setExpandAtFiles(false) // A label or a file name may start with @.
        .registerConverter(Path.class, Main::path)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setDefaultValueProvider(new EnvironmentDefaults(environment))
        .setParameterExceptionHandler((error, _) -> failures.report(error))
        .setExecutionExceptionHandler((error, _, _) -> failures.report(error));
    // Set here, because commands would inherit them from the annotation.
    String release = Main.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("eigendex " + Objects.requireNonNullElse(release, "unreleased"));
    line.getCommandSpec()
        .usageMessage()
        .header("Recognises images by appearance. To see it work, run: eigendex demo", "")
        .footer("", "Exit status: 0 done, 1 something failed, 2 wrong usage.");
    if (arguments.length == 0) {
      line.usage(line.getErr());
      return Failures.WRONG_USAGE;
    }
    try {
      return line.execute(arguments[0].equals("help") ? asHelpOption(arguments) : arguments);
    } catch (VirtualMachineError | LinkageError error) {
      return failures.report(error);
    }
  }

  /** Describing every command to the parser takes longer than running most of them. */
  private static List<Class<? extends Subcommand>> needed(String[] arguments) {
    for (Class<? extends Subcommand> command : COMMANDS) {
      if (arguments.length > 0
          && arguments[0].equals(command.getAnnotation(Command.class).name())
          && command != CompletionCommand.class) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  /** An unset shell variable must not stand for the working folder. */
  private static Path path(String text) {
    if (text.isEmpty()) {
      throw new TypeConversionException("the path is empty");
    }
    return Path.of(text);
  }

  /** Turns "help enroll" into "enroll --help". */
  private static String[] asHelpOption(String[] arguments) {
    return Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help")).toArray(String[]::new);
  }

  /** Unlike System.out, this reports a failed write. */
  private static Writer writer(FileDescriptor stream) {
    return new OutputStreamWriter(new FileOutputStream(stream), UTF_8);
  }
}
