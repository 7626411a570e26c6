package dev.eigendex.model;

import dev.eigendex.Pixels;
import dev.eigendex.Verdict;
import dev.eigendex.feature.CircularHarmonics;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives verdicts for a gallery as it stands.
 *
 * @param entries how many it has
 * @param changed whether it was written to since the model was learned
 */
public record Judge(Model model, int entries, boolean changed) {
  /**
   * A foreign picture is taken after all if it would match even with this multiple of its score.
   */
  private static final double JUST_LIKE = 1.5;

  /** The handedness below which two objects are mirror images. */
  private static final double OTHER_HAND = -0.5;

  /** The estimated chance that a stranger comes as near to some entry, if there are verdicts. */
  public @Nullable Double strangerChance(Query query, double distance) {
    Strangers strangers = model.learned.strangers();
    return strangers == null ? null : chance(strangers, query, distance);
  }

  private double chance(Strangers strangers, Query query, double distance) {
    double score =
        model.learned.embedding().score(query.embedded, distance, strangers.residualWeight());
    return strangers.chance(query, score, entries);
  }

  /**
   * Judges a query by its nearest match.
   *
   * @param distance to that match, or infinity if there is none
   * @param nearest reads its master, which only some verdicts need
   */
  public Judgement judge(
      Query query, double distance, Supplier<Optional<Pixels>> nearest, double falseAccept) {
    Strangers strangers = model.learned.strangers();
    if (strangers == null) {
      return new Judgement(Verdict.UNDECIDED, null, false);
    }
    Novelty novelty = model.learned.novelty();
    boolean anyAngle = model.descriptor.anyAngle();
    boolean foreign =
        novelty != null && novelty.foreign(query, model.learned.embedding().fusion(), anyAngle);
    double chance = chance(strangers, query, distance);
    // An entry that was not learned from lies outside the eigenspace as its subject's queries do.
    // Their coordinates are near, and only their whole vectors can show that they are alike.
    double byCoordinates = strangers.chance(query, distance, entries);
    boolean unlearned = (changed || !model.spans(entries)) && byCoordinates < chance / 2;
    Optional<Pixels> master =
        foreign || unlearned || (anyAngle && chance <= falseAccept)
            ? nearest.get()
            : Optional.empty();
    if (master.isPresent() && (foreign || unlearned)) {
      double score = Embedding.score(query.embedded, model.query(master.get()).embedded);
      chance = Math.min(chance, strangers.chance(query, score, entries));
      // However odd the picture, the gallery may hold one just like it.
      foreign &= strangers.chance(query, JUST_LIKE * score, entries) > falseAccept;
    }
    if (foreign || chance > falseAccept) {
      return new Judgement(foreign ? Verdict.FOREIGN : Verdict.UNKNOWN, chance, false);
    }
    boolean mirrored = anyAngle && master.isPresent() && mirrors(query, master.get());
    return new Judgement(mirrored ? Verdict.UNKNOWN : Verdict.MATCH, chance, mirrored);
  }

  private boolean mirrors(Query query, Pixels entry) {
    return CircularHarmonics.handedness(query.features[0], model.descriptor.of(entry)[0])
        < OTHER_HAND;
  }
}
