package dev.eigendex.cli.command;

import com.google.common.collect.Iterators;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.eigendex.Labels;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.RegionOptions;
import dev.eigendex.cli.option.SettingsOptions;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.output.Text;
import dev.eigendex.cli.source.FolderLayout;
import dev.eigendex.cli.source.SourceItem;
import dev.eigendex.cli.source.Sources;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrolled;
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
      "A bad picture is named with its cause, and the rest are enrolled. Enrolling the same pictures again adds nothing and undoes nothing.",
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
      long enrolled,
      long replaced,
      long unchanged,
      long labelsTaken,
      long relabelsKept,
      long skipped,
      List<SourceItem.Failed> failed) {}

  private record Relabelling(@Nullable String from, @Nullable String to) {}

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

  private final List<SourceItem.Failed> failed = new ArrayList<>();
  private long added;
  private long replaced;
  private long unchanged;
  private long skipped;
  private long unlabelled;
  private long labelsTaken;

  /** How many pictures kept each relabelling. */
  private final Multiset<Relabelling> kept = LinkedHashMultiset.create();

  @Override
  protected void work() throws IOException {
    requireUsage(
        label == null || Labels.normalise(label) != null,
        "--label must not be empty or only space");
    region.requireFit(sources);
    var wanted = settings.given();
    Iterator<SourceItem.Picture> pictures =
        Iterators.filter(
            Iterators.filter(Sources.read(sources, globals().data()).iterator(), this::tally),
            SourceItem.Picture.class);
    // A mistyped path must not leave an empty gallery behind.
    if (!pictures.hasNext()) {
      if (failed.isEmpty()) {
        fail("found no pictures");
      }
      summarise();
      return;
    }
    if (label == null) {
      FolderLayout.warnings(sources, globals().data()).forEach(output()::note);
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
  private boolean tally(SourceItem found) {
    switch (found) {
      case SourceItem.Picture _ -> {}
      case SourceItem.Skipped _ -> skipped++;
      case SourceItem.Failed failure -> refuse(failure);
    }
    return found instanceof SourceItem.Picture;
  }

  private void enroll(RemoteGallery gallery, Iterator<SourceItem.Picture> pictures) {
    try (Progress bar = output().progress()) {
      gallery.enrollAll(
          () -> pictures,
          this::enrollment,
          (picture, result) -> {
            record(picture, result);
            bar.show(
                "enrolling", result.getIndex() + 1, () -> Sources.count(sources, globals().data()));
          });
    }
  }

  private Enrollment enrollment(SourceItem.Picture picture) {
    Enrollment.Builder enrollment =
        Enrollment.newBuilder()
            .setImage(region.read(picture.file()))
            .putAllMetadata(picture.metadata());
    Optional.ofNullable(picture.id()).ifPresent(enrollment::setId);
    Optional.ofNullable(labelOf(picture)).ifPresent(enrollment::setLabel);
    Optional.ofNullable(picture.pose()).ifPresent(enrollment::setPose);
    return enrollment.build();
  }

  private @Nullable String labelOf(SourceItem.Picture picture) {
    return label != null ? label : picture.label();
  }

  private void record(SourceItem.Picture picture, EnrollStreamResponse result) {
    Path file = picture.file();
    if (result.hasFailure()) {
      refuse(new SourceItem.Failed(file.toString(), result.getFailure().getMessage()));
      return;
    }
    Enrolled enrolled = result.getEnrolled();
    switch (enrolled.getChange()) {
      case CHANGE_UNCHANGED -> unchanged++;
      case CHANGE_REPLACED -> replaced++;
      default -> added++;
    }
    String stored = enrolled.getEntry().hasLabel() ? enrolled.getEntry().getLabel() : null;
    switch (enrolled.getLabelling()) {
      case LABELLING_TAKEN -> labelsTaken++;
      case LABELLING_KEPT -> {
        if (kept.add(new Relabelling(Labels.normalise(labelOf(picture)), stored), 1) > 0) {
          return; // The summary counts them, and a note for each would bury it.
        }
      }
      default -> unlabelled += stored == null ? 1 : 0;
    }
    enrolled.getNotesList().forEach(note -> output().note(file + ": " + note));
  }

  private void refuse(SourceItem.Failed failure) {
    failed.add(failure);
    fail(failure.toString());
  }

  private void summarise() {
    print(
        new Summary(
            added + replaced, replaced, unchanged, labelsTaken, kept.size(), skipped, failed),
        "Enrolled %s%s: %d unchanged, %d skipped, %d failed.%s"
            .formatted(
                Text.count(added + replaced, "picture"),
                replaced == 0 ? "" : " (" + replaced + " in place of older entries)",
                unchanged,
                skipped,
                failed.size(),
                labelChanges()));
    if (unlabelled > 0) {
      output()
          .note(
              "No label on "
                  + Text.count(unlabelled, "picture")
                  + ". Labels come from sub-folders, a manifest's label column or --label.");
    }
  }

  private String labelChanges() {
    StringBuilder text = new StringBuilder();
    if (labelsTaken > 0) {
      text.append(" %s that had no label took one.".formatted(Text.count(labelsTaken, "picture")));
    }
    for (Multiset.Entry<Relabelling> each : kept.entrySet()) {
      String to = each.getElement().to();
      text.append(
          " The rename of \"%s\" to %s stands for %s."
              .formatted(
                  each.getElement().from(),
                  to == null ? "no label" : '"' + to + '"',
                  Text.count(each.getCount(), "picture")));
    }
    return text.toString();
  }
}
