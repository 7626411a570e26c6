package dev.eigendex.opensearch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the register knows of a gallery.
 *
 * @param next the generation about to serve, which every write must reach too
 * @param learner the lease of the one server that may re-learn, whose token the next generation
 *     takes
 */
record GalleryRecord(
    GenerationRecord current, @Nullable GenerationRecord next, @Nullable String learner) {

  List<GenerationRecord> generations() {
    return next == null ? List.of(current) : List.of(current, next);
  }

  /** The tokens of the generation that serves, and of one that is being learned. */
  List<String> tokens() {
    return learner == null || learner.equals(current.token())
        ? List.of(current.token())
        : List.of(current.token(), learner);
  }

  boolean has(GenerationRecord generation) {
    return generations().stream().anyMatch(own -> own.token().equals(generation.token()));
  }
}
