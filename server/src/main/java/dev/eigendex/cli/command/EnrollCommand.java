package dev.eigendex.cli.command;

import com.google.common.collect.Iterators;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.RegionOptions;
import dev.eigendex.cli.option.SettingsOptions;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.output.Text;
import dev.eigendex.cli.source.Found;
import dev.eigendex.cli.source.Sources;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrollment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "enroll",
    header = "Add pictures to a gallery, creating it if need be.",
    description = {
      "A bad picture is named with its cause, and the rest are enrolled. Enrolling the same pictures again adds nothing.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  eigendex enroll photos/ --crop face",
      "  eigendex enroll front.jpg side.jpg --label bracket --gallery parts"
    })
public final class EnrollCommand extends ClientCommand {
  private record Summary(
      long enrolled, long replaced, long unchanged, long skipped, List<Found.Failed> failed) {}

  @Parameters(paramLabel = "SOURCE", arity = "1..*", description = Sources.HELP)
  private List<Path> sources = List.of();

  @Option(
      names = "--label",
      paramLabel = "L",
      order = 1,
      description = "The label of every picture, whatever its source says.")
  private @Nullable String label;

  @Mixin private final RegionOptions region = new RegionOptions();
  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final List<Found.Failed> failed = new ArrayList<>();
  private long added;
  private long replaced;
  private long unchanged;
  private long skipped;
  private long unlabelled;

  @Override
  protected void work() throws IOException {
    requireUsage(!"".equals(label), "--label must not be empty");
    region.requireFit(sources);
    var wanted = settings.given();
    Iterator<Found.Picture> pictures =
        Iterators.filter(
            Iterators.filter(Sources.read(sources, globals().data()).iterator(), this::tally),
            Found.Picture.class);
    // A mistyped path must not leave an empty gallery behind.
    if (!pictures.hasNext()) {
      if (failed.isEmpty()) {
        fail("found no pictures");
      }
      summarise();
      return;
    }
    RemoteGallery gallery = client().gallery(globals().gallery());
    gallery.createIfAbsent(wanted);
    try {
      enroll(gallery, pictures);
      // A server applies the same rules on its own schedule.
      if (isLocal() && gallery.status().getRelearnDue()) {
        await(gallery.async().learn());
      }
    } finally {
      summarise(); // What was enrolled before a failure stays enrolled.
    }
  }

  /** Accounts for what is not a picture, and says whether this is one. */
  private boolean tally(Found found) {
    switch (found) {
      case Found.Picture _ -> {}
      case Found.Skipped _ -> skipped++;
      case Found.Failed failure -> refuse(failure);
    }
    return found instanceof Found.Picture;
  }

  private void enroll(RemoteGallery gallery, Iterator<Found.Picture> pictures) {
    try (Progress bar = output().progress()) {
      gallery.enrollAll(
          () -> pictures,
          this::enrollment,
          (picture, result) -> {
            record(picture.file(), result);
            bar.show(
                "enrolling", result.getIndex() + 1, () -> Sources.count(sources, globals().data()));
          });
    }
  }

  private Enrollment enrollment(Found.Picture picture) {
    Enrollment.Builder enrollment =
        Enrollment.newBuilder()
            .setImage(region.read(picture.file()))
            .putAllMetadata(picture.metadata());
    Optional.ofNullable(picture.id()).ifPresent(enrollment::setId);
    Optional.ofNullable(label != null ? label : picture.label()).ifPresent(enrollment::setLabel);
    Optional.ofNullable(picture.pose()).ifPresent(enrollment::setPose);
    return enrollment.build();
  }

  private void record(Path file, EnrollStreamResponse result) {
    if (result.hasFailure()) {
      refuse(new Found.Failed(file.toString(), result.getFailure().getMessage()));
      return;
    }
    switch (result.getEnrolled().getChange()) {
      case CHANGE_UNCHANGED -> unchanged++;
      case CHANGE_REPLACED -> replaced++;
      default -> added++;
    }
    unlabelled += result.getEnrolled().getEntry().hasLabel() ? 0 : 1;
    result.getEnrolled().getNotesList().forEach(note -> output().note(file + ": " + note));
  }

  private void refuse(Found.Failed failure) {
    failed.add(failure);
    fail(failure.toString());
  }

  private void summarise() {
    print(
        new Summary(added + replaced, replaced, unchanged, skipped, failed),
        "Enrolled %s%s: %d unchanged, %d skipped, %d failed."
            .formatted(
                Text.count(added + replaced, "picture"),
                replaced == 0 ? "" : " (" + replaced + " in place of older entries)",
                unchanged,
                skipped,
                failed.size()));
    if (unlabelled > 0 && !globals().json()) {
      output()
          .note(
              "No label on "
                  + Text.count(unlabelled, "picture")
                  + ". Labels come from sub-folders, a manifest's label column or --label.");
    }
  }
}
