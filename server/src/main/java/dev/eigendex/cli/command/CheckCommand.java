package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Text;
import dev.eigendex.v1.CheckResponse;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    header = "Verify a gallery's checksums, and its entries against its index.")
public final class CheckCommand extends ClientCommand {
  private record Checked(boolean ok, int images, long generation, List<String> problems) {}

  @Override
  protected void work() throws IOException {
    CheckResponse report = gallery().check();
    List<String> problems = report.getProblemsList();
    problems.forEach(this::fail);
    print(
        new Checked(problems.isEmpty(), report.getImages(), report.getGeneration(), problems),
        "Checked %s: %s."
            .formatted(
                Text.count(report.getImages(), "picture"),
                problems.isEmpty() ? "all is sound" : Text.count(problems.size(), "problem")));
  }
}
