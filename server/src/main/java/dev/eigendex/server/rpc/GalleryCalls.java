package dev.eigendex.server.rpc;

import dev.eigendex.CheckReport;
import dev.eigendex.EigendexException;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Settings;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.v1.CheckRequest;
import dev.eigendex.v1.CheckResponse;
import dev.eigendex.v1.CreateGalleryRequest;
import dev.eigendex.v1.CreateGalleryResponse;
import dev.eigendex.v1.DropGalleryRequest;
import dev.eigendex.v1.DropGalleryResponse;
import dev.eigendex.v1.GetGalleryRequest;
import dev.eigendex.v1.GetGalleryResponse;
import dev.eigendex.v1.ListGalleriesRequest;
import dev.eigendex.v1.ListGalleriesResponse;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The calls about whole galleries. */
record GalleryCalls(Galleries galleries) {
  CreateGalleryResponse create(CreateGalleryRequest request) {
    String name = request.getGallery();
    Settings settings = Requests.settings(request.getSettings(), Settings.DEFAULTS);
    Gallery gallery;
    try {
      gallery = galleries.create(name, settings);
    } catch (EigendexException e) {
      if (!request.getExistOk() || e.reason() != EigendexException.Reason.GALLERY_EXISTS) {
        throw e;
      }
      gallery = galleries.get(name);
      Settings actual = gallery.settings();
      requireSame(name, actual, Requests.settings(request.getSettings(), actual));
    }
    return CreateGalleryResponse.newBuilder()
        .setStatus(Replies.status(name, gallery.status()))
        .build();
  }

  ListGalleriesResponse list(ListGalleriesRequest unused) {
    return ListGalleriesResponse.newBuilder().addAllGalleries(galleries.names()).build();
  }

  GetGalleryResponse get(GetGalleryRequest request) {
    String name = request.getGallery();
    return GetGalleryResponse.newBuilder()
        .setStatus(Replies.status(name, galleries.get(name).status()))
        .build();
  }

  DropGalleryResponse drop(DropGalleryRequest request) {
    galleries.drop(request.getGallery());
    return DropGalleryResponse.getDefaultInstance();
  }

  CheckResponse check(CheckRequest request) {
    CheckReport report = galleries.get(request.getGallery()).check();
    return CheckResponse.newBuilder()
        .setImages(report.images())
        .setGeneration(report.generation())
        .addAllProblems(report.problems())
        .build();
  }

  private static void requireSame(String name, Settings actual, Settings asked) {
    if (asked.equals(actual)) {
      return;
    }
    String differences =
        Stream.of(
                difference("features", actual.features(), asked.features()),
                difference("method", actual.method(), asked.method()),
                difference("components", actual.components(), asked.components()),
                difference("frame", actual.frame(), asked.frame()),
                difference("crop", actual.crop(), asked.crop()),
                difference("false-accept", actual.falseAccept(), asked.falseAccept()))
            .flatMap(Optional::stream)
            .collect(Collectors.joining("; "))
            .toLowerCase(Locale.ROOT);
    throw new CallException(
        Reason.SETTINGS_CONFLICT,
        "gallery "
            + name
            + " has "
            + differences
            + ". Use reindex to change any setting but the crop");
  }

  private static Optional<String> difference(String setting, Object actual, Object asked) {
    return actual.equals(asked)
        ? Optional.empty()
        : Optional.of(setting + " " + actual + ", not " + asked);
  }
}
