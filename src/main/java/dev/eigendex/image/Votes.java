package dev.eigendex.image;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Hits of the face detector, to be taken group by group. */
final class Votes {
  private final List<Vote> left = new ArrayList<>();

  private static final class Vote {
    final Head head;

    /** How many of the votes that are left agree with it. */
    int support;

    Vote(Head head) {
      this.head = head;
    }
  }

  Votes(List<Head> heads) {
    heads.forEach(head -> left.add(new Vote(head)));
    heads.forEach(head -> count(head, 1));
  }

  /** Removes the vote that most agree with, and those that do, and returns them. */
  List<Head> takeLargestGroup() {
    return left.stream()
        .reduce((best, vote) -> vote.support > best.support ? vote : best)
        .map(seed -> take(seed.head::agreesWith))
        .orElse(List.of());
  }

  void discard(Predicate<Head> which) {
    take(which);
  }

  private List<Head> take(Predicate<Head> which) {
    List<Head> taken = left.stream().map(vote -> vote.head).filter(which).toList();
    left.removeIf(vote -> which.test(vote.head));
    taken.forEach(head -> count(head, -1));
    return taken;
  }

  private void count(Head head, int change) {
    for (Vote vote : left) {
      vote.support += vote.head.agreesWith(head) ? change : 0;
    }
  }
}
