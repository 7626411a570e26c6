package dev.eigendex.index;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The slots of a tree that pass a filter. A filter gets its mask once searches have wasted about as
 * much on points that it refuses as the mask costs.
 */
final class Masks<T> {
  private static final int MOST_FILTERS = 64;

  private record Account(long refusals, @Nullable BitSet mask) {}

  private final List<T> items;
  private final int[] rows;
  private final Map<Predicate<T>, Account> accounts = new ConcurrentHashMap<>();

  /** Takes each row's item, and each slot's row. */
  Masks(List<T> items, int[] rows) {
    this.items = items;
    this.rows = rows;
  }

  @Nullable BitSet of(Predicate<T> filter) {
    Account account = accounts.get(filter);
    return account == null ? null : account.mask();
  }

  void charge(Predicate<T> filter, int refusals) {
    if (refusals == 0) {
      return;
    }
    if (accounts.size() > MOST_FILTERS) {
      accounts.clear();
    }
    accounts.compute(
        filter,
        (_, old) -> {
          if (old != null && old.mask() != null) {
            return old;
          }
          long total = refusals + (old == null ? 0 : old.refusals());
          return new Account(total, total > rows.length ? mask(filter) : null);
        });
  }

  private BitSet mask(Predicate<T> filter) {
    // By row first, which is the order of the items in memory.
    BitSet passed = new BitSet(rows.length);
    for (int row = 0; row < rows.length; row++) {
      passed.set(row, filter.test(items.get(row)));
    }
    BitSet mask = new BitSet(rows.length);
    for (int slot = 0; slot < rows.length; slot++) {
      if (passed.get(rows[slot])) {
        mask.set(slot);
      }
    }
    return mask;
  }
}
