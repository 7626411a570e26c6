package dev.eigendex.server.rpc;

import com.google.common.primitives.Floats;
import dev.eigendex.Coordinates;
import dev.eigendex.Eigenimages;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Reconstruction;
import dev.eigendex.v1.Eigenimage;
import dev.eigendex.v1.GetEigenimagesRequest;
import dev.eigendex.v1.GetEigenimagesResponse;
import dev.eigendex.v1.ProjectRequest;
import dev.eigendex.v1.ProjectResponse;
import dev.eigendex.v1.ReconstructRequest;
import dev.eigendex.v1.ReconstructResponse;
import dev.eigendex.v1.ReconstructionStep;

/** The calls that show what a gallery has learned. */
record EigenspaceCalls(Galleries galleries) {
  private static final int DEFAULT_EIGENIMAGES = 16;

  ProjectResponse project(ProjectRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    Coordinates place =
        request.hasId()
            ? gallery.projectById(request.getId())
            : gallery.project(Requests.image(request.getImage()));
    return ProjectResponse.newBuilder()
        .addAllCoordinates(Floats.asList(place.values()))
        .setResidual(place.residual())
        .setGeneration(place.generation())
        .build();
  }

  GetEigenimagesResponse eigenimages(GetEigenimagesRequest request) {
    Eigenimages drawn =
        galleries
            .get(request.getGallery())
            .eigenimages(request.hasCount() ? request.getCount() : DEFAULT_EIGENIMAGES);
    var reply =
        GetEigenimagesResponse.newBuilder()
            .setMean(Replies.pixels(drawn.mean()))
            .setGeneration(drawn.generation());
    for (Eigenimages.Component component : drawn.components()) {
      reply.addEigenimages(
          Eigenimage.newBuilder()
              .setPicture(Replies.pixels(component.picture()))
              .setVariance(component.variance()));
    }
    return reply.build();
  }

  ReconstructResponse reconstruct(ReconstructRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    Reconstruction rebuilt =
        request.hasId()
            ? gallery.reconstructById(request.getId(), request.getComponentsList())
            : gallery.reconstruct(Requests.image(request.getImage()), request.getComponentsList());
    var reply =
        ReconstructResponse.newBuilder()
            .setFrame(Replies.pixels(rebuilt.frame()))
            .setGeneration(rebuilt.generation());
    for (Reconstruction.Step step : rebuilt.steps()) {
      reply.addSteps(
          ReconstructionStep.newBuilder()
              .setComponents(step.components())
              .setPicture(Replies.pixels(step.picture()))
              .setError(step.error())
              .setCompression(step.compression()));
    }
    return reply.build();
  }
}
