package dev.eigendex;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in the order of its keys. Every entry stays in memory, so this is one array,
 * half the size of that in {@link Map#copyOf}, whose order differs from run to run.
 */
final class Metadata extends AbstractMap<String, String> {
  /** The sorted keys, and then their values. */
  private final String[] texts;

  private Metadata(Map<String, String> pairs) {
    String[] keys = pairs.keySet().toArray(String[]::new);
    Arrays.sort(keys);
    texts = Arrays.copyOf(keys, 2 * keys.length);
    for (int i = 0; i < keys.length; i++) {
      texts[keys.length + i] = Objects.requireNonNull(pairs.get(keys[i]));
    }
  }

  static Map<String, String> copyOf(Map<String, String> pairs) {
    if (pairs instanceof Metadata) {
      return pairs;
    }
    return pairs.size() < 2 ? Map.copyOf(pairs) : new Metadata(pairs);
  }

  @Override
  public int size() {
    return texts.length / 2;
  }

  @Override
  public @Nullable String get(Object key) {
    int at = key instanceof String text ? Arrays.binarySearch(texts, 0, size(), text) : -1;
    return at < 0 ? null : texts[size() + at];
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public Set<Map.Entry<String, String>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return Metadata.this.size();
      }

      @Override
      public Iterator<Map.Entry<String, String>> iterator() {
        return IntStream.range(0, size())
            .mapToObj(i -> Map.entry(texts[i], texts[size() + i]))
            .iterator();
      }
    };
  }
}
