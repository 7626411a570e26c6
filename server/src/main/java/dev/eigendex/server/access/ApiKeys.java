package dev.eigendex.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.eigendex.EigendexException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The keys that a server accepts. Each is a line of the form {@code ROLE KEY [GALLERY,...]}. No
 * message quotes a line, since any word of it may be a misplaced key.
 */
public final class ApiKeys {
  /** No keys: every caller is an admin. */
  public static final ApiKeys NONE = new ApiKeys(List.of());

  private static final int SHORTEST_KEY = 16;
  private static final Grant EVERYTHING = new Grant(Role.ADMIN, null);

  private record Key(byte[] digest, Grant grant) {}

  private final List<Key> keys;

  private ApiKeys(List<Key> keys) {
    this.keys = keys;
  }

  public static ApiKeys read(Path file) {
    try {
      return parse(Files.readString(file));
    } catch (IOException e) {
      throw invalid(
          "cannot read API keys from " + file + " (" + e.getClass().getSimpleName() + ")");
    }
  }

  /** Reads lines, in which a semicolon also ends a key and {@code #} starts a comment line. */
  public static ApiKeys parse(String text) {
    List<Key> keys = new ArrayList<>();
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).startsWith("#")) {
        continue;
      }
      String where = "line " + (i + 1) + " of the API keys ";
      for (String entry : Splitter.on(';').trimResults().omitEmptyStrings().split(lines.get(i))) {
        Key key = key(entry, where);
        if (keys.stream().anyMatch(other -> Arrays.equals(other.digest(), key.digest()))) {
          throw invalid(where + "repeats a key");
        }
        keys.add(key);
      }
    }
    if (keys.isEmpty()) {
      throw invalid("the API keys hold no key");
    }
    return new ApiKeys(List.copyOf(keys));
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  /** Returns what a presented key allows, in a time that does not depend on how near it came. */
  public Optional<Grant> grantOf(String presented) {
    if (keys.isEmpty()) {
      return Optional.of(EVERYTHING);
    }
    byte[] digest = digest(presented);
    Grant found = null;
    for (Key key : keys) {
      if (MessageDigest.isEqual(key.digest(), digest)) {
        found = key.grant();
      }
    }
    return Optional.ofNullable(found);
  }

  private static Key key(String entry, String where) {
    List<String> words = Splitter.onPattern("\\s+").limit(3).splitToList(entry);
    String role = words.getFirst().toUpperCase(Locale.ROOT);
    if (words.size() < 2 || !role.matches("READ|WRITE|ADMIN")) {
      throw invalid(where + "must be read, write or admin, then a key, then any galleries");
    }
    String secret = words.get(1);
    if (secret.length() < SHORTEST_KEY || !secret.matches("[!-~]+")) {
      throw invalid(
          where + "needs a key of " + SHORTEST_KEY + " or more printable ASCII characters");
    }
    Set<String> galleries = null;
    if (words.size() == 3) {
      galleries = Set.copyOf(Splitter.on(',').trimResults().splitToList(words.get(2)));
      if (!galleries.stream().allMatch(name -> name.matches("[\\w.-]+"))) {
        throw invalid(where + "must end with the names of galleries, separated by commas");
      }
    }
    return new Key(digest(secret), new Grant(Role.valueOf(role), galleries));
  }

  private static byte[] digest(String key) {
    return Hashing.sha256().hashString(key, UTF_8).asBytes();
  }

  private static EigendexException invalid(String message) {
    return new EigendexException(EigendexException.Reason.INVALID_ARGUMENT, message);
  }
}
