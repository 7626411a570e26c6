package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Settings;
import dev.eigendex.model.Model;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.StorageErrors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** One gallery's indices and its record in the register, with a cache of its models. */
final class GalleryIndices {
  private static final int PAGE_BYTES = 32 << 20;

  private final Register register;
  private final String name;
  private final String key;
  private final String id;
  private final Blueprint blueprint;
  private final int shards;

  /** By generation token. Empty for a generation whose model is unusable. */
  private final Map<String, Optional<Model>> models;

  GalleryIndices(Register register, String name, NameRecord record, String id) {
    this(register, name, record.key(), id, gallery(record, id).current());
  }

  private GalleryIndices(
      Register register, String name, String key, String id, GenerationRecord any) {
    this.register = register;
    this.name = name;
    this.key = key;
    this.id = id;
    blueprint = Blueprint.fromMap(any.blueprint());
    shards = any.caughtUp().size();
    models = new ConcurrentHashMap<>();
  }

  private GalleryIndices(GalleryIndices other, Register register) {
    this.register = register;
    name = other.name;
    key = other.key;
    id = other.id;
    blueprint = other.blueprint;
    shards = other.shards;
    models = other.models;
  }

  GalleryIndices withLongRetries(Runnable checkCancelled) {
    return new GalleryIndices(this, register.withLongRetries(checkCancelled));
  }

  Cluster cluster() {
    return register.cluster();
  }

  Register register() {
    return register;
  }

  String name() {
    return name;
  }

  String id() {
    return id;
  }

  int masterSide() {
    return blueprint.masterSide();
  }

  Settings.Crop crop() {
    return blueprint.settings().crop();
  }

  /** Fails if the gallery has been dropped or replaced. */
  GalleryRecord read() {
    return in(register.read(name));
  }

  GalleryRecord in(NameRecord record) {
    GalleryRecord gallery = gallery(record, id);
    models.keySet().retainAll(gallery.tokens());
    return gallery;
  }

  private static GalleryRecord gallery(NameRecord record, String id) {
    GalleryRecord gallery = record.galleries().get(id);
    if (gallery == null) {
      throw new EigendexException(Reason.CLOSED, "the gallery was dropped or replaced");
    }
    return gallery;
  }

  EntryDocuments entries() {
    int page = Math.min(1000, PAGE_BYTES / (3 * masterSide() * masterSide()));
    return new EntryDocuments(
        register.client().index(register.entriesIndex(key, id)), shards, page);
  }

  ProjectionDocuments projections(String token) {
    return new ProjectionDocuments(
        register.client().index(register.projectionsIndex(key, token)), shards, token);
  }

  ProjectionDocuments projections(GenerationRecord generation) {
    return projections(generation.token());
  }

  /** Is empty if the model is damaged or outdated, or there is none yet. */
  Optional<Model> learned(GenerationRecord generation) {
    ModelChunks.Summary summary = generation.model();
    return summary == null
        ? Optional.empty()
        : models.computeIfAbsent(
            generation.token(),
            _ -> ModelChunks.read(projections(generation).index(), summary, generation.settings()));
  }

  Model model(GenerationRecord generation) {
    return learned(generation).orElseGet(() -> unlearned(generation));
  }

  static Model unlearned(GenerationRecord generation) {
    return Model.learn(generation.settings(), List.of(), () -> {});
  }

  void cache(String token, Model model) {
    models.put(token, Optional.of(model));
  }

  /** Runs work that needs the entries, whose index is missing only if it was dropped or lost. */
  <T> T requiringEntries(Supplier<T> work) {
    try {
      return work.get();
    } catch (IndexMissing e) {
      var _ = read();
      throw StorageErrors.damaged("one of its indices is gone from OpenSearch", e);
    }
  }

  void runRequiringEntries(Runnable work) {
    var _ =
        requiringEntries(
            () -> {
              work.run();
              return true;
            });
  }

  /** Runs work on the serving generation, and again if its index is deleted meanwhile. */
  <T> T serving(Function<GenerationRecord, T> work) {
    return requiringEntries(
        () -> {
          GenerationRecord generation = read().current();
          while (true) {
            try {
              return work.apply(generation);
            } catch (IndexMissing e) {
              GenerationRecord now = read().current();
              if (now.token().equals(generation.token())) {
                throw e;
              }
              generation = now;
            }
          }
        });
  }
}
