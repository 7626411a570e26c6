package dev.eigendex.server.access;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one key allows.
 *
 * @param galleries the only ones it may use, or null for all
 */
public record Grant(Role role, @Nullable Set<String> galleries) {
  public boolean includes(Role needed) {
    return role.compareTo(needed) >= 0;
  }

  public boolean covers(String gallery) {
    return galleries == null || galleries.contains(gallery);
  }

  public boolean coversAll() {
    return galleries == null;
  }
}
