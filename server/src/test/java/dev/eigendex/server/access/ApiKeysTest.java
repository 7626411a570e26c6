package dev.eigendex.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiKeysTest {
  private static final String KEY = "0123456789abcdef";

  @Test
  void readsAFileAsEditorsSaveIt(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("keys"),
            "\uFEFF# doors; gates\r\n\r\nRead\t" + KEY + "  a, b\r\nadmin " + KEY + "X \r\n");

    ApiKeys keys = ApiKeys.read(file);

    assertThat(keys.grantOf(KEY)).contains(new Grant(Role.READ, Set.of("a", "b")));
    assertThat(keys.grantOf(KEY + "X")).contains(new Grant(Role.ADMIN, null));
    assertThat(keys.grantOf(KEY + "x")).isEmpty();
    assertThat(keys.grantOf("")).isEmpty();
  }

  @Test
  void aMistakeIsLocatedButNeverQuoted() {
    for (String line :
        List.of(
            KEY,
            KEY + " admin",
            "anyone " + KEY,
            "read 0123456789",
            "read " + KEY + " a b",
            "read " + KEY + "; admin " + KEY)) {
      assertThatThrownBy(() -> ApiKeys.parse("\n" + line))
          .hasMessageStartingWith("line 2 ")
          .hasMessageNotContaining("0123456789");
    }
  }

  @Test
  void anEmptyFileDoesNotOpenTheServer() {
    assertThatThrownBy(() -> ApiKeys.parse("# none yet\n")).hasMessageContaining("no key");
  }
}
