package dev.eigendex.cli.report;

import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.output.Destination;
import dev.eigendex.cli.output.Text;
import dev.eigendex.v1.Eigenimage;
import dev.eigendex.v1.GetEigenimagesResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "eigenimages",
    header = "Draw a gallery's mean and its leading eigenimages.",
    description = {
      "They are those of the grey frames, whatever features the gallery searches by.",
      ""
    })
public final class EigenimagesCommand extends ClientCommand {
  private record Drawn(String file, long generation, List<Double> variance) {}

  @Option(
      names = "--count",
      paramLabel = "N",
      order = 1,
      description = "How many eigenimages, at most 100. Default: 15.")
  private int count = 15;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      order = 2,
      description = "The PNG to write. Default: eigenimages.png.")
  private Path file = Path.of("eigenimages.png");

  @Override
  protected void work() throws IOException {
    Destination.of(file, globals().data()).spareEnrolled(gallery());
    GetEigenimagesResponse reply = gallery().eigenimages(count);
    ContactSheet sheet = new ContactSheet();
    sheet.add(reply.getMean(), "Mean");
    List<Double> shares = new ArrayList<>();
    for (Eigenimage eigenimage : reply.getEigenimagesList()) {
      shares.add(eigenimage.getVariance());
      sheet.add(
          eigenimage.getPicture(),
          "Eigenimage " + shares.size(),
          Text.percent(eigenimage.getVariance()) + " of variance");
    }
    sheet.save(file, output());
    print(
        new Drawn(file.toString(), reply.getGeneration(), shares),
        "Drew the mean and %s, with %s of the variance, in %s."
            .formatted(
                Text.count(shares.size(), "eigenimage"),
                Text.percent(shares.stream().mapToDouble(share -> share).sum()),
                file));
  }
}
