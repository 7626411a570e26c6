package dev.eigendex.image;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Greedy clustering of the face detector's hits, largest group first. */
final class DetectionGroups {
  private final List<Vote> left = new ArrayList<>();

  private static final class Vote {
    final HeadPose head;

    /** How many of the votes that are left agree with it. */
    int support;

    Vote(HeadPose head) {
      this.head = head;
    }
  }

  DetectionGroups(List<HeadPose> heads) {
    heads.forEach(head -> left.add(new Vote(head)));
    heads.forEach(head -> count(head, 1));
  }

  /** Removes the vote that most agree with, and those that do, and returns them. */
  List<HeadPose> takeLargestGroup() {
    return left.stream()
        .reduce((best, vote) -> vote.support > best.support ? vote : best)
        .map(seed -> take(seed.head::agreesWith))
        .orElse(List.of());
  }

  void discard(Predicate<HeadPose> which) {
    take(which);
  }

  private List<HeadPose> take(Predicate<HeadPose> which) {
    List<HeadPose> taken = left.stream().map(vote -> vote.head).filter(which).toList();
    left.removeIf(vote -> which.test(vote.head));
    taken.forEach(head -> count(head, -1));
    return taken;
  }

  private void count(HeadPose head, int change) {
    for (Vote vote : left) {
      vote.support += vote.head.agreesWith(head) ? change : 0;
    }
  }
}
