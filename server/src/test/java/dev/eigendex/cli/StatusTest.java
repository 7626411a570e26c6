package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusTest {
  @Test
  void aDoubledLabelIsNamedWithItsCure(@TempDir Path temp) throws IOException {
    Cli cli = Cli.on(temp.resolve("data"));
    cli.run("enroll", Cli.subjects(temp.resolve("people"), 12, 3)).ok();
    assertThat(cli.run("status", "--json").json().getAsJsonArray("conflicts")).isEmpty();

    cli.run("enroll", temp.resolve("people/s4"), "--label", "a twin").ok();
    cli.run("reindex").ok();
    assertThat(cli.run("status").out()).contains("Conflict", "s4", "'a twin'", "relabel", "delete");
    JsonObject pair =
        cli.run("status", "--json").json().getAsJsonArray("conflicts").get(0).getAsJsonObject();
    assertThat(List.of(pair.get("label").getAsString(), pair.get("other").getAsString()))
        .containsExactlyInAnyOrder("s4", "a twin");
    assertThat(pair.get("pictures").getAsInt()).isBetween(3, 6);

    cli.run("delete", "--label", "a twin").ok();
    assertThat(cli.run("status").out()).doesNotContain("Conflict");
  }
}
