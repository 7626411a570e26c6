package dev.eigendex.server.rpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import dev.eigendex.Components.Auto;
import dev.eigendex.Components.Count;
import dev.eigendex.Components.Grid;
import dev.eigendex.Components.Variance;
import dev.eigendex.Region;
import dev.eigendex.Reindex;
import dev.eigendex.Status;
import dev.eigendex.client.Images;
import dev.eigendex.v1.Box;
import dev.eigendex.v1.Change;
import dev.eigendex.v1.Components;
import dev.eigendex.v1.Crop;
import dev.eigendex.v1.Enrolled;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.Features;
import dev.eigendex.v1.Frame;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.Labelling;
import dev.eigendex.v1.Match;
import dev.eigendex.v1.Method;
import dev.eigendex.v1.Pixels;
import dev.eigendex.v1.Progress;
import dev.eigendex.v1.Settings;
import dev.eigendex.v1.Stage;
import dev.eigendex.v1.Verdict;
import java.time.Instant;

/** Turns the library's values into the API's messages. */
public final class Replies {
  private Replies() {}

  static Entry entry(dev.eigendex.Entry entry) {
    Entry.Builder reply = Entry.newBuilder().setId(entry.id()).putAllMetadata(entry.metadata());
    if (entry.label() != null) {
      reply.setLabel(entry.label());
    }
    if (entry.pose() != null) {
      reply.setPose(entry.pose());
    }
    return reply.build();
  }

  static Enrolled enrolled(dev.eigendex.Enrolled enrolled) {
    return Enrolled.newBuilder()
        .setEntry(entry(enrolled.entry()))
        .setChange(Change.valueOf("CHANGE_" + enrolled.change()))
        .setGeneration(enrolled.generation())
        .addAllNotes(enrolled.notes())
        .setLabelling(Labelling.valueOf("LABELLING_" + enrolled.labelling()))
        .build();
  }

  static Match match(dev.eigendex.Match match) {
    // As bytes, because protobuf writes a string to a socket's buffer one character at a time.
    Match.Builder reply =
        Match.newBuilder()
            .setIdBytes(ByteString.copyFromUtf8(match.id()))
            .setDistance(match.distance());
    if (match.label() != null) {
      reply.setLabel(match.label());
    }
    if (match.pose() != null) {
      reply.setPose(match.pose());
    }
    if (match.strangerChance() != null) {
      reply.setStrangerChance(match.strangerChance());
    }
    if (!match.metadata().isEmpty()) {
      reply.putAllMetadata(match.metadata());
    }
    return reply.build();
  }

  static Box box(Region.Box box) {
    return Box.newBuilder()
        .setX(box.x())
        .setY(box.y())
        .setWidth(box.width())
        .setHeight(box.height())
        .build();
  }

  static Verdict verdict(dev.eigendex.Verdict verdict) {
    return switch (verdict) {
      case MATCH -> Verdict.VERDICT_MATCH;
      case UNKNOWN -> Verdict.VERDICT_UNKNOWN;
      case FOREIGN -> Verdict.VERDICT_FOREIGN;
      case UNDECIDED -> Verdict.VERDICT_UNDECIDED;
    };
  }

  static Pixels pixels(dev.eigendex.Pixels pixels) {
    return Images.pixels(pixels.width(), pixels.height(), pixels.channels(), pixels.samples())
        .getPixels();
  }

  static Progress progress(Reindex.Progress progress) {
    return Progress.newBuilder()
        .setStage(Stage.valueOf("STAGE_" + progress.stage()))
        .setDone(progress.done())
        .setTotal(progress.total())
        .build();
  }

  static GalleryStatus status(String name, Status status) {
    GalleryStatus.Builder reply =
        GalleryStatus.newBuilder()
            .setName(name)
            .setSettings(settings(status.settings()))
            .setFeaturesInUse(status.featuresInUse())
            .setImages(status.images())
            .setLabels(status.labels())
            .setGeneration(status.generation())
            .setComponents(status.components())
            .setClampedToRank(status.clampedToRank())
            .setPendingChanges(status.pendingChanges())
            .setRelearnDue(status.relearnDue())
            .setRelearnReason(status.relearnReason());
    if (status.learnedAt() != null) {
      reply.setLearnedAt(timestamp(status.learnedAt()));
    }
    if (status.running() != null) {
      reply.setRunning(progress(status.running()));
    }
    for (Status.Conflict conflict : status.conflicts()) {
      reply
          .addConflictsBuilder()
          .setLabel(conflict.label())
          .setOther(conflict.other())
          .setPictures(conflict.pictures());
    }
    Status.Failure failure = status.lastFailure();
    if (failure != null) {
      reply.getLastFailureBuilder().setAt(timestamp(failure.at())).setMessage(failure.message());
    }
    return reply.build();
  }

  public static Settings settings(dev.eigendex.Settings settings) {
    return Settings.newBuilder()
        .setFeatures(Features.valueOf("FEATURES_" + settings.features()))
        .setMethod(Method.valueOf("METHOD_" + settings.method()))
        .setComponents(components(settings.components()))
        .setFrame(
            Frame.newBuilder()
                .setWidth(settings.frame().width())
                .setHeight(settings.frame().height()))
        .setCrop(Crop.valueOf("CROP_" + settings.crop()))
        .setFalseAccept(settings.falseAccept())
        .build();
  }

  private static Components.Builder components(dev.eigendex.Components components) {
    Components.Builder reply = Components.newBuilder();
    return switch (components) {
      case Auto _ -> reply;
      case Variance(double fraction) -> reply.setVariance(fraction);
      case Count(int count) -> reply.setCount(count);
      case Grid(int rows, int columns) ->
          reply.setGrid(Components.Grid.newBuilder().setRows(rows).setColumns(columns));
    };
  }

  private static Timestamp timestamp(Instant instant) {
    return Timestamp.newBuilder()
        .setSeconds(instant.getEpochSecond())
        .setNanos(instant.getNano())
        .build();
  }
}
