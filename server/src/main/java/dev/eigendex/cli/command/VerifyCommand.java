package dev.eigendex.cli.command;

import dev.eigendex.Region;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.RateOption;
import dev.eigendex.cli.option.RegionOptions;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Verdict;
import dev.eigendex.v1.VerifyResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    header = "Say whether a picture shows one label.",
    description = {
      "The exit status is 0 whatever the verdict, so a script must read the verdict.",
      ""
    })
public final class VerifyCommand extends ClientCommand {
  private record Verified(
      String query,
      String label,
      Verdict verdict,
      double distance,
      @Nullable Double strangerChance,
      Region.@Nullable Box box,
      long generation) {}

  @Parameters(paramLabel = "IMAGE", description = "The picture.")
  private Path image = Path.of("");

  @Option(
      names = "--label",
      paramLabel = "L",
      required = true,
      order = 1,
      description = "The label that it is claimed to show.")
  private String label = "";

  @Mixin private final RateOption falseAccept = new RateOption();
  @Mixin private final RegionOptions region = new RegionOptions();

  @Override
  protected void work() throws IOException {
    region.requireFit(List.of(image));
    Double rate = falseAccept.given();
    RemoteGallery gallery = gallery();
    Image picture = region.read(image);
    VerifyResponse reply =
        rate == null ? gallery.verify(picture, label) : gallery.verify(picture, label, rate);
    Double chance = reply.hasStrangerChance() ? reply.getStrangerChance() : null;
    reply.getNotesList().forEach(note -> output().note(image + ": " + note));
    String meaning =
        switch (reply.getVerdict()) {
          case VERDICT_MATCH -> label;
          case VERDICT_UNKNOWN -> "not recognised as that label";
          case VERDICT_FOREIGN -> "not this gallery's kind of picture";
          default -> "as the gallery has no labels to tell strangers by";
        };
    print(
        new Verified(
            image.toString(),
            label,
            reply.getVerdict(),
            reply.getDistance(),
            chance,
            reply.hasBox() ? Answer.boxOf(reply.getBox()) : null,
            reply.getGeneration()),
        "%s: %s, %s (distance %s%s)"
            .formatted(
                image,
                Text.word(reply.getVerdict()),
                meaning,
                Text.decimal(reply.getDistance(), 4),
                chance == null ? "" : ", stranger chance " + Text.chance(chance)));
  }
}
