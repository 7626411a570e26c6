package dev.eigendex.cli.report;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.RegionOptions;
import dev.eigendex.cli.output.Destination;
import dev.eigendex.cli.output.Table;
import dev.eigendex.cli.output.Text;
import dev.eigendex.v1.ReconstructResponse;
import dev.eigendex.v1.ReconstructionStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reconstruct",
    header = "Draw a picture rebuilt from ever more of a gallery's eigenimages.",
    description = {
      "The error is the squared distance from the frame, whose own squared length is 1. Compression is pixels for each component.",
      ""
    })
public final class ReconstructCommand extends ClientCommand {
  private record Step(int components, double error, double compression) {}

  private record Drawn(String file, long generation, List<Step> steps) {}

  @Parameters(paramLabel = "IMAGE", description = "The picture.")
  private Path image = Path.of("");

  @Option(
      names = "--components",
      paramLabel = "K",
      split = ",",
      order = 1,
      description = "The numbers of components to draw. Default: 1,2,4,8,16,32,64,100.")
  private List<Integer> components = List.of(1, 2, 4, 8, 16, 32, 64, 100);

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      order = 2,
      description = "The PNG to write. Default: reconstruction.png.")
  private Path file = Path.of("reconstruction.png");

  @Mixin private final RegionOptions region = new RegionOptions();

  @Override
  protected void work() throws IOException {
    region.requireFit(List.of(image));
    Destination.of(file, globals().data()).spareSources(List.of(image)).spareEnrolled(gallery());
    ReconstructResponse reply = gallery().reconstruct(region.read(image), components);
    ContactSheet sheet = new ContactSheet();
    sheet.add(reply.getFrame(), "Original");
    Table table = new Table().row("COMPONENTS", "ERROR", "COMPRESSION");
    List<Step> steps = new ArrayList<>();
    for (ReconstructionStep step : reply.getStepsList()) {
      String error = Text.decimal(step.getError(), 4);
      String ratio = Text.decimal(step.getCompression(), step.getCompression() < 10 ? 1 : 0) + ":1";
      sheet.add(
          step.getPicture(),
          Text.count(step.getComponents(), "component"),
          "error " + error,
          "ratio " + ratio);
      table.row(Integer.toString(step.getComponents()), error, ratio);
      steps.add(new Step(step.getComponents(), step.getError(), step.getCompression()));
    }
    sheet.save(file, output());
    if (!globals().json()) {
      output().table(table);
    }
    print(new Drawn(file.toString(), reply.getGeneration(), steps), "Drew them in " + file + ".");
  }
}
