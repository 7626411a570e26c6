package dev.eigendex.cli;

import dev.eigendex.cli.option.GlobalOptions;
import dev.eigendex.cli.output.Output;
import dev.eigendex.cli.output.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has to work with. It throws to fail, and Ctrl-C interrupts its thread. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private Main main;
  @Spec private CommandSpec spec;
  private boolean failed;

  protected abstract void run() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    CommandLineChecks.refuse(commandLine());
    requireUsage(!globals().namesTwoPlaces(), "give --data or --server, not both");
    run();
    return failed ? Failures.FAILED : 0;
  }

  protected final GlobalOptions globals() {
    return main.globals;
  }

  protected final Output output() {
    return main.output;
  }

  protected final Map<String, String> environment() {
    return main.environment;
  }

  protected final CommandLine commandLine() {
    return spec.commandLine();
  }

  /** This program as the user calls it, for commands that are printed to be pasted. */
  protected final String program() {
    return Text.shellWord(environment().getOrDefault("EIGENDEX_PROGRAM", "eigendex"));
  }

  /** Prints a result as JSON or as a sentence, whichever was asked for. */
  protected final void print(Object json, String sentence) {
    if (globals().json()) {
      output().json(json);
    } else {
      output().line(sentence);
    }
  }

  /** Reports a failure that the command goes on from, and makes its exit status 1. */
  protected final void fail(String message) {
    output().error(message);
    failed = true;
  }

  protected final void requireUsage(boolean right, String rule) {
    if (!right) {
      throw new ParameterException(commandLine(), rule);
    }
  }

  /** Whether an option is on the command line, before or after the command's name. */
  protected final boolean isGiven(String option) {
    return commandLine().getParseResult().hasMatchedOption(option)
        || commandLine().getParent().getParseResult().hasMatchedOption(option);
  }

  /** Refuses options that every command inherits, and that this one would ignore. */
  protected final void refuseUnused(String... options) {
    for (String option : options) {
      requireUsage(!isGiven(option), spec.name() + " does not use " + option);
    }
  }

  /** Sets how long the command may take to end after Ctrl-C or SIGTERM. */
  protected final void allowForStopping(Duration grace) {
    main.signals.allow(grace);
  }
}
