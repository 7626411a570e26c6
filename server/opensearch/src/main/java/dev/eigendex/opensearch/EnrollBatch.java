package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Outcome;
import dev.eigendex.opensearch.EntryDocuments.Detail;
import dev.eigendex.opensearch.WriteBatch.Step;
import dev.eigendex.opensearch.WriteBatch.Update;
import dev.eigendex.opensearch.rest.Retry;
import dev.eigendex.store.DigestIndex;
import dev.eigendex.store.EnrollmentRules;
import dev.eigendex.store.EnrollmentRules.Decision;
import dev.eigendex.store.Put;
import dev.eigendex.store.StoredEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of puts. It reads the entries that they may match, applies the {@link EnrollmentRules}
 * to those, and decides a put again if another call changes its entry first.
 */
final class EnrollBatch {
  /** A decision, with the entry that it was made on and the one that it leaves. */
  private record Plan(
      int put, Decision decision, @Nullable EntryContent expected, EntryContent result) {}

  private final GalleryIndices indices;
  private final List<Put> puts;
  private final List<EntryContent> contents;
  private final List<Outcome<Enrolled>> outcomes;

  EnrollBatch(GalleryIndices indices, List<Put> puts) {
    this.indices = indices;
    this.puts = puts;
    contents =
        puts.parallelStream().map(put -> EntryContent.of(put.entry(), put.master())).toList();
    var contended =
        new EigendexException(Reason.UNAVAILABLE, "too many calls are changing this entry");
    outcomes = new ArrayList<>(Collections.nCopies(puts.size(), new Outcome.Failure<>(contended)));
  }

  List<Outcome<Enrolled>> run() {
    var _ =
        Retry.untilNoneLeft(
            indices.cluster().timeouts().retryFor(),
            IntStream.range(0, puts.size()).boxed().toList(),
            waiting -> write(plan(waiting)));
    return outcomes;
  }

  private List<Plan> plan(List<Integer> waiting) {
    Map<String, EntryContent> byId = indices.requiringEntries(() -> read(waiting));
    DigestIndex byDigest = new DigestIndex();
    byId.values().forEach(byDigest::add);
    EnrollmentRules rules = new EnrollmentRules(byId::get, byDigest);
    List<Plan> plans = new ArrayList<>();
    for (int i : waiting) {
      try {
        Decision decision = rules.decide(puts.get(i), contents.get(i).digest());
        EntryContent result = contents.get(i).with(decision.entry(), decision.formerLabels());
        EntryContent old = byId.put(decision.entry().id(), result);
        if (old != null) {
          byDigest.remove(old);
        }
        byDigest.add(result);
        plans.add(new Plan(i, decision, old, result));
      } catch (EigendexException e) {
        outcomes.set(i, new Outcome.Failure<>(e));
      }
    }
    return plans;
  }

  private Map<String, EntryContent> read(List<Integer> waiting) {
    List<String> documents =
        waiting.stream()
            .flatMap(i -> Stream.ofNullable(puts.get(i).derived()))
            .flatMap(ids -> Stream.concat(ids.labelled().stream(), Stream.of(ids.unlabelled())))
            .map(IndexKeys::document)
            .toList();
    List<EntryRow> rows =
        new ArrayList<>(
            new DuplicateFinder(indices.entries())
                .of(waiting.stream().map(contents::get).toList()));
    rows.addAll(indices.entries().get(documents, Detail.ENTRY).values());
    Map<String, EntryContent> byId = new HashMap<>();
    for (EntryRow row : rows) {
      if (row.content() != null) {
        byId.put(row.content().entry().id(), row.content());
      }
    }
    return byId;
  }

  /** Returns the puts to decide again. */
  private List<Integer> write(List<Plan> plans) {
    List<Update> updates =
        plans.stream()
            .map(
                plan ->
                    new Update(
                        plan.result().entry().id(), old -> holds(plan, old) ? plan.result() : old))
            .toList();
    Iterator<Outcome<Step>> steps = WriteBatch.apply(indices, updates, Detail.ENTRY).iterator();
    List<Integer> again = new ArrayList<>();
    for (Plan plan : plans) {
      Outcome<Step> outcome = steps.next();
      if (outcome instanceof Outcome.Success<Step>(Step step) && !holds(plan, step.before())) {
        again.add(plan.put());
      } else {
        outcomes.set(
            plan.put(),
            outcome.map(step -> plan.decision().enrolled(change(plan, step), step.generation())));
      }
    }
    return again;
  }

  /** An id that the caller chose is written whatever is there. */
  private boolean holds(Plan plan, @Nullable EntryContent found) {
    return puts.get(plan.put()).derived() == null || EntryContent.same(plan.expected(), found);
  }

  private static Change change(Plan plan, Step step) {
    return StoredEntry.change(step.before(), plan.result().entry(), plan.result().digest());
  }
}
