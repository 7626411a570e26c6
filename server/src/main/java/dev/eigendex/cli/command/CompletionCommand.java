package dev.eigendex.cli.command;

import dev.eigendex.cli.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    header = "Print a completion script for bash or zsh.",
    footer = {"", "Example:", "  source <(eigendex completion)"})
public final class CompletionCommand extends Subcommand {
  @Override
  protected void run() {
    refuseUnused("--data", "--server", "--gallery", "--json");
    AutoComplete.bash("eigendex", commandLine().getParent())
        .lines()
        .forEach(line -> output().line(line.replace("\t", "  ")));
  }
}
