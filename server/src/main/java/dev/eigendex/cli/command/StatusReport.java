package dev.eigendex.cli.command;

import com.google.protobuf.Timestamp;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.cli.output.Table;
import dev.eigendex.cli.output.Text;
import dev.eigendex.server.rpc.Requests;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.Progress;
import dev.eigendex.v1.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A gallery's status. Its components are the fields of the JSON. */
record StatusReport(
    String gallery,
    int images,
    int labels,
    long generation,
    int components,
    boolean clampedToRank,
    String featuresInUse,
    Chosen settings,
    @Nullable Instant learnedAt,
    long pendingChanges,
    boolean relearnDue,
    String relearnReason,
    @Nullable Running running,
    Status.@Nullable Failure lastFailure,
    List<Status.Conflict> conflicts) {

  record Chosen(
      Settings.Features features,
      Settings.Method method,
      String components,
      String frame,
      Settings.Crop crop,
      double falseAccept) {
    @Override
    public String toString() {
      return "features %s, method %s, components %s, frame %s, crop %s, false-accept %s"
          .formatted(
              Text.word(features),
              Text.word(method),
              components,
              frame,
              Text.word(crop),
              falseAccept);
    }
  }

  record Running(Stage stage, long done, long total) {
    @Override
    public String toString() {
      return Text.word(stage) + (total > 0 ? ", " + done + " of " + total : "");
    }
  }

  static StatusReport of(GalleryStatus status) {
    Settings settings = Requests.settings(status.getSettings(), Settings.DEFAULTS);
    Progress running = status.getRunning();
    var failure = status.getLastFailure();
    return new StatusReport(
        status.getName(),
        status.getImages(),
        status.getLabels(),
        status.getGeneration(),
        status.getComponents(),
        status.getClampedToRank(),
        status.getFeaturesInUse(),
        new Chosen(
            settings.features(),
            settings.method(),
            settings.components().toString(),
            settings.frame().toString(),
            settings.crop(),
            settings.falseAccept()),
        status.hasLearnedAt() ? instant(status.getLearnedAt()) : null,
        status.getPendingChanges(),
        status.getRelearnDue(),
        status.getRelearnReason(),
        status.hasRunning()
            ? new Running(running.getStage(), running.getDone(), running.getTotal())
            : null,
        status.hasLastFailure()
            ? new Status.Failure(instant(failure.getAt()), failure.getMessage())
            : null,
        status.getConflictsList().stream()
            .map(pair -> new Status.Conflict(pair.getLabel(), pair.getOther(), pair.getPictures()))
            .toList());
  }

  String summary() {
    return "%s in generation %d, with %s"
        .formatted(Text.count(images, "picture"), generation, Text.count(components, "component"));
  }

  Table table() {
    Table table =
        new Table()
            .row("Gallery", gallery)
            .row("Holds", Text.count(images, "picture") + ", " + Text.count(labels, "label"))
            .row("Settings", settings.toString())
            .row("Features", featuresInUse)
            .row(
                "Components",
                components + (clampedToRank ? " (clamped to the gallery's rank)" : ""))
            .row(
                "Generation",
                generation
                    + (learnedAt == null ? ", not learned yet" : ", learned " + ago(learnedAt)))
            .row("Since then", Text.count(pendingChanges, "change"))
            .row("Re-learn", (relearnDue ? "due: " : "not due: ") + relearnReason);
    if (running != null) {
      table.row("Running", running.toString());
    }
    if (lastFailure != null) {
      table.row("Last failure", ago(lastFailure.at()) + ": " + lastFailure.message());
    }
    for (Status.Conflict conflict : conflicts) {
      table.row(
          "Conflict",
          "%s and %s seem to share a subject: %s disputed"
              .formatted(
                  Text.shellWord(conflict.label()),
                  Text.shellWord(conflict.other()),
                  Text.count(conflict.pictures(), "picture")));
    }
    if (!conflicts.isEmpty()) {
      table.row("", "If two labels are one subject, merge them: relabel OLD NEW");
      table.row("", "If not, find the misplaced pictures with list --label L, and delete them");
    }
    return table;
  }

  private static Instant instant(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  private static String ago(Instant then) {
    Duration age = Duration.between(then, Instant.now());
    if (age.toDays() > 1) {
      return age.toDays() + " days ago";
    } else if (age.toHours() > 1) {
      return age.toHours() + " hours ago";
    } else if (age.toMinutes() > 1) {
      return age.toMinutes() + " minutes ago";
    }
    return Text.count(Math.max(0, age.toSeconds()), "second") + " ago";
  }
}
