package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
  @TempDir Path temp;
  private Cli cli;

  @BeforeEach
  void prepare() {
    cli = Cli.on(temp.resolve("data"));
  }

  @Test
  void plainOutputNamesNoStranger() throws IOException {
    cli.run("enroll", Cli.subjects(temp.resolve("people"), 30, 3)).ok();
    Path known = Cli.save(temp.resolve("known.png"), Pictures.view(7, 9));
    Path stranger = Cli.save(temp.resolve("stranger.png"), Pictures.view(99, 0));
    Path noise = Cli.save(temp.resolve("noise.png"), Pictures.noise(1, 32, 32));

    assertThat(cli.run("search", known).ok().out()).startsWith(known + ": match, s7\n");
    assertThat(cli.run("search", stranger, noise).ok().out())
        .doesNotContainPattern("\\bs\\d+\\b")
        .doesNotContain("match");
    assertThat(cli.run("search", stranger, "--top", 2).out().lines())
        .hasSize(4)
        .first()
        .asString()
        .doesNotContain("match");
    Cli.Run json = cli.run("search", stranger, noise, "--json");
    assertThat(json.column("verdict")).doesNotContain("match").endsWith("foreign");
    assertThat(json.lines().getFirst().getAsJsonArray("matches")).hasSize(5);
    assertThat(cli.run("verify", known, "--label", "s7", "--json").column("verdict"))
        .containsExactly("match");
    assertThat(cli.run("verify", known, "--label", "s8", "--json").column("verdict"))
        .containsExactly("unknown");
  }

  @Test
  void optionsShapeTheMatches() throws IOException {
    Cli.subjects(temp, 3, 3);
    StringBuilder manifest = new StringBuilder("path,id,label,pose,shelf\n");
    for (int i = 0; i < 9; i++) {
      manifest.append(
          "s%d/%d.png,e%d,s%d,%d,a=%d\n".formatted(i / 3, i % 3, i, i / 3, i % 3 * 90, i % 3));
    }
    cli.run("enroll", Files.writeString(temp.resolve("m.csv"), manifest)).ok();
    Path query = temp.resolve("s1/1.png");

    assertThat(ids(cli.run("search", query, "--json", "--top", 3)))
        .startsWith("e4")
        .containsOnly("e3", "e4", "e5");
    assertThat(ids(cli.run("search", query, "--json", "--by", "label")))
        .startsWith("e4")
        .hasSize(3);
    assertThat(ids(cli.run("search", query, "--json", "--where", "shelf=a=2")))
        .startsWith("e5")
        .containsOnly("e2", "e5", "e8");
    assertThat(ids(cli.run("search", query, "--json", "--within", 0.001))).containsExactly("e4");
    assertThat(ids(cli.run("search", "--id", "e4", "--json", "--index", "scan")))
        .isEqualTo(ids(cli.run("search", query, "--json")));
    JsonObject line = cli.run("search", query, "--json").json();
    assertThat(line.keySet()).contains("query", "verdict", "generation", "residual");
    assertThat(line.getAsJsonArray("matches").get(0).getAsJsonObject().keySet())
        .contains("id", "label", "distance", "pose", "metadata");
  }

  @Test
  void eachQueryHasItsLineInOrderEvenIfItFails() throws IOException {
    cli.run("enroll", Cli.subjects(temp.resolve("p"), 2, 1)).ok();
    List<Path> queries =
        List.of(
            temp.resolve("p/s0/0.png"),
            temp.resolve("gone.png"),
            Files.writeString(temp.resolve("text.png"), "text"),
            temp.resolve("p/s1/0.png"));
    Cli.Run run = cli.run(Stream.concat(Stream.of("search", "--json"), queries.stream()).toArray());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.column("query")).map(Path::of).isEqualTo(queries);
    assertThat(run.lines())
        .map(line -> line.has("error"))
        .containsExactly(false, true, true, false);
  }

  @Test
  void labelsCannotDriveTheTerminal() throws IOException {
    String label = "@a\033[2J\u009b\u202e\nb%s${env:HOME}";
    Path picture = Cli.save(temp.resolve("a.png"), Pictures.view(1, 1));
    cli.run("enroll", picture, "--label", label).ok();
    for (Cli.Run run :
        List.of(
            cli.run("list"),
            cli.run("list", "--json"),
            cli.run("search", picture),
            cli.run("delete", label))) {
      assertThat(run.out() + run.err())
          .contains("[2J")
          .doesNotContain("\033", "\u009b", "\u202e", "\nb");
    }
    assertThat(cli.run("list", "--json").column("label")).containsExactly(label);
  }

  @Test
  void aFalseAcceptRateHoldsForOneCommand() throws IOException {
    cli.run("enroll", Cli.subjects(temp.resolve("people"), 30, 3)).ok();
    Path known = Cli.save(temp.resolve("known.png"), Pictures.view(7, 9));
    double chance =
        cli.run("verify", known, "--label", "s7", "--json")
            .json()
            .get("stranger_chance")
            .getAsDouble();
    JsonObject strict = cli.run("search", known, "--false-accept", chance / 2, "--json").json();

    assertThat(strict.get("verdict").getAsString()).isEqualTo("unknown");
    assertThat(first(strict, "matches").get("stranger_chance").getAsDouble()).isEqualTo(chance);
    assertThat(cli.run("verify", known, "--label", "s7", "--false-accept", chance / 2).out())
        .contains("unknown", "stranger chance");
    assertThat(cli.run("search", known).out()).contains("match, s7", "CHANCE", "%");
    assertThat(cli.run("status").out()).contains("false-accept 0.01");
  }

  @Test
  void allNamesEverySubjectWithABoxThatCanBeGivenBack() throws IOException {
    for (int i = 0; i < 36; i++) {
      Cli.save(temp.resolve("parts/p" + i / 3, i + ".png"), Tables.with(i % 3, i / 3));
    }
    cli.run("enroll", temp.resolve("parts"), "--crop", "object").ok();
    Path two = Cli.save(temp.resolve("two.png"), Tables.with(0, 4, 7));
    Path none = Cli.save(temp.resolve("none.png"), Tables.with(0));

    assertThat(cli.run("search", two, none, "--all").ok().out().lines())
        .containsExactly(
            two + ": 2 subjects",
            "  box 120,18,56,56: match, p7",
            "  box 20,18,48,48: match, p4",
            none + ": 0 subjects");
    assertThat(cli.run("search", two, "--all", "--top", 2).out().lines()).hasSize(1 + 2 * 4);
    List<JsonObject> lines = cli.run("search", two, none, "--all", "--json").ok().lines();
    assertThat(first(lines.getFirst(), "subjects").keySet())
        .containsExactly("box", "verdict", "matches");
    assertThat(lines.getLast().getAsJsonArray("subjects")).isEmpty();

    JsonObject boxed = cli.run("search", two, "--box", "20,18,48,48", "--json").json();
    assertThat(first(boxed, "matches").get("label").getAsString()).isEqualTo("p4");
    assertThat(boxed.get("box"))
        .isEqualTo(JsonParser.parseString("{x: 20, y: 18, width: 48, height: 48}"));
    assertThat(boxed.get("subjects").isJsonNull()).isTrue();
    assertThat(cli.run("verify", two, "--label", "p7", "--json").json().get("box"))
        .isEqualTo(lines.getFirst().get("box"));
  }

  @Test
  void optionsThatMakeNoSenseAreRefusedBeforeAnyGalleryIsOpened() throws IOException {
    Path picture = Cli.save(temp.resolve("a.png"), Pictures.view(1, 1));
    assertRefused("--id", "search", "--all", "--id", "e1");
    assertRefused("--eyes", "search", picture, "--all", "--eyes", "5,5,20,5");
    assertRefused("between 0 and 1", "search", picture, "--false-accept", 1);
    assertRefused("between 0 and 1", "verify", picture, "--label", "a", "--false-accept", 0);
  }

  private void assertRefused(String cause, Object... arguments) {
    Cli.Run run = cli.run(arguments);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  private static JsonObject first(JsonObject object, String list) {
    return object.getAsJsonArray(list).get(0).getAsJsonObject();
  }

  private static List<String> ids(Cli.Run run) {
    return run.ok().json().getAsJsonArray("matches").asList().stream()
        .map(match -> match.getAsJsonObject().get("id").getAsString())
        .toList();
  }
}
