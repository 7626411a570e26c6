package dev.eigendex.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What each name may hold after a crash: its last acknowledged value, or one still in doubt. */
final class Ledger {
  static final String ABSENT = "absent";

  private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
  private final Map<String, String> inDoubt = new ConcurrentHashMap<>();

  void write(String name, String value, Runnable call) {
    attempt(name, value);
    call.run();
    acknowledge(name);
  }

  void attempt(String name, String value) {
    inDoubt.put(name, value);
  }

  void acknowledge(String name) {
    acknowledged.put(name, inDoubt.remove(name));
  }

  boolean holds(String name) {
    return !acknowledged.getOrDefault(name, ABSENT).equals(ABSENT);
  }

  /** Checks what was found after a restart, which also settles the doubts. */
  void settle(Map<String, String> found) {
    Set<String> names = new HashSet<>(found.keySet());
    names.addAll(acknowledged.keySet());
    for (String name : names) {
      assertThat(found.getOrDefault(name, ABSENT))
          .as(name)
          .isIn(acknowledged.getOrDefault(name, ABSENT), inDoubt.get(name));
    }
    inDoubt.clear();
    acknowledged.clear();
    acknowledged.putAll(found);
  }
}
