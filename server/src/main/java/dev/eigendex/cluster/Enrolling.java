package dev.eigendex.cluster;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Outcome;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.Writing.Edit;
import dev.eigendex.cluster.Writing.Step;
import dev.eigendex.cluster.opensearch.Backoff;
import dev.eigendex.store.DigestIndex;
import dev.eigendex.store.EnrollmentRules;
import dev.eigendex.store.EnrollmentRules.Decision;
import dev.eigendex.store.Put;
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
 * One page of puts. It reads the entries that they may meet, applies the {@link EnrollmentRules} to
 * those, and decides a put again if another call changes its entry first.
 */
final class Enrolling {
  /** A decision, with the entry that it was made on and the one that it leaves. */
  private record Plan(int put, Decision decision, @Nullable Content expected, Content result) {}

  private final Home home;
  private final List<Put> puts;
  private final List<Content> contents;
  private final List<Outcome<Enrolled>> outcomes;

  Enrolling(Home home, List<Put> puts) {
    this.home = home;
    this.puts = puts;
    contents = puts.parallelStream().map(put -> Content.of(put.entry(), put.master())).toList();
    var contended =
        new EigendexException(Reason.UNAVAILABLE, "too many calls are changing this entry");
    outcomes = new ArrayList<>(Collections.nCopies(puts.size(), new Outcome.Failure<>(contended)));
  }

  List<Outcome<Enrolled>> run() {
    Backoff backoff = new Backoff(home.cluster().pace().patience());
    List<Integer> waiting = IntStream.range(0, puts.size()).boxed().toList();
    do {
      waiting = write(plan(waiting));
    } while (!waiting.isEmpty() && backoff.pause());
    return outcomes;
  }

  private List<Plan> plan(List<Integer> waiting) {
    Map<String, Content> byId = home.explaining(() -> read(waiting));
    DigestIndex byDigest = new DigestIndex();
    byId.values().forEach(byDigest::add);
    EnrollmentRules rules = new EnrollmentRules(byId::get, byDigest);
    List<Plan> plans = new ArrayList<>();
    for (int i : waiting) {
      try {
        Decision decision = rules.decide(puts.get(i), contents.get(i).digest());
        Content result = contents.get(i).with(decision.entry(), decision.formerLabels());
        Content old = byId.put(decision.entry().id(), result);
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

  private Map<String, Content> read(List<Integer> waiting) {
    List<String> documents =
        waiting.stream()
            .flatMap(i -> Stream.ofNullable(puts.get(i).derived()))
            .flatMap(ids -> Stream.concat(ids.labelled().stream(), Stream.of(ids.unlabelled())))
            .map(Tokens::document)
            .toList();
    List<Row> rows =
        new ArrayList<>(
            new Copies(home.entries()).of(waiting.stream().map(contents::get).toList()));
    rows.addAll(home.entries().get(documents, Detail.ENTRY).values());
    Map<String, Content> byId = new HashMap<>();
    for (Row row : rows) {
      if (row.content() != null) {
        byId.put(row.content().entry().id(), row.content());
      }
    }
    return byId;
  }

  /** Returns the puts to decide again. */
  private List<Integer> write(List<Plan> plans) {
    List<Edit> edits =
        plans.stream()
            .map(
                plan ->
                    new Edit(
                        plan.result().entry().id(), old -> holds(plan, old) ? plan.result() : old))
            .toList();
    Iterator<Outcome<Step>> steps = Writing.apply(home, edits, Detail.ENTRY).iterator();
    List<Integer> again = new ArrayList<>();
    for (Plan plan : plans) {
      Outcome<Step> outcome = steps.next();
      if (outcome instanceof Outcome.Success<Step>(Step step) && !holds(plan, step.before())) {
        again.add(plan.put());
      } else {
        outcomes.set(
            plan.put(),
            outcome.map(step -> plan.decision().enrolled(change(step), step.generation())));
      }
    }
    return again;
  }

  /** An id that the caller chose is written whatever is there. */
  private boolean holds(Plan plan, @Nullable Content found) {
    return puts.get(plan.put()).derived() == null || Content.same(plan.expected(), found);
  }

  private static Change change(Step step) {
    return step.before() == null
        ? Change.ADDED
        : step.changed() ? Change.REPLACED : Change.UNCHANGED;
  }
}
