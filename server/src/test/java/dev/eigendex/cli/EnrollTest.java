package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.eigendex.Pixels;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnrollTest {
  @TempDir Path temp;
  private Path photos;
  private Cli cli;

  @BeforeEach
  void prepare() {
    photos = temp.resolve("photos");
    cli = Cli.on(temp.resolve("data"));
  }

  @Test
  void aThousandPeopleImportOnceAndAreLearned() throws IOException {
    Cli.subjects(photos, 1000, 1);
    assertThat(
            cli.run("enroll", photos, "--frame", "16x16", "--features", "pixels", "--json")
                .ok()
                .number("enrolled"))
        .isEqualTo(1000);
    JsonObject learned = cli.run("status", "--json").json();
    assertThat(learned.get("labels").getAsInt()).isEqualTo(1000);
    assertThat(learned.get("pending_changes").getAsInt()).isZero();
    assertThat(learned.get("components").getAsInt()).isPositive();

    Cli.Run again = cli.run("enroll", photos, "--json").ok();
    assertThat(again.number("enrolled")).isZero();
    assertThat(again.number("unchanged")).isEqualTo(1000);
    assertThat(cli.run("status", "--json").json()).isEqualTo(learned);

    cli.run("enroll", Cli.subjects(temp.resolve("more"), 1, 1), "--label", "newcomer").ok();
    JsonObject grown = cli.run("status", "--json").json();
    assertThat(grown.get("generation"))
        .as("one more is no reason to learn")
        .isEqualTo(learned.get("generation"));
    assertThat(grown.get("pending_changes").getAsInt()).isOne();
  }

  @Test
  void brokenPicturesAreNamedStrayFilesCountedAndTheRestEnrolled() throws IOException {
    Path folder = photos.resolve("a");
    Cli.save(folder.resolve("tall.png"), Pictures.noise(1, 92, 112));
    Cli.save(folder.resolve("wide"), Pictures.noise(2, 112, 92));
    Path large = Cli.save(folder.resolve("large.gif"), Pictures.noise(3, 640, 480));
    Cli.save(folder.resolve("dot.png"), Pictures.noise(4, 1, 1));
    Cli.save(folder.resolve("black.png"), new Pixels(20, 20, 1, new byte[400]));
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    ImageIO.write(ImageIO.read(large.toFile()), "jpeg", jpeg);
    Files.write(folder.resolve("cut.jpg"), Arrays.copyOf(jpeg.toByteArray(), jpeg.size() / 2));
    Files.createFile(folder.resolve("empty.png"));
    for (String stray : List.of(".DS_Store", "Thumbs.db", "README", "page.jpg")) {
      Files.writeString(folder.resolve(stray), "not a picture");
    }

    Cli.Run run = cli.run("enroll", photos, "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.number("enrolled")).isEqualTo(3);
    assertThat(run.number("skipped")).isEqualTo(3);
    Map<String, String> reasons = new HashMap<>();
    for (JsonElement failure : run.json().getAsJsonArray("failed")) {
      Path path = Path.of(failure.getAsJsonObject().get("path").getAsString());
      reasons.put(
          path.getFileName().toString(), failure.getAsJsonObject().get("reason").getAsString());
      assertThat(run.err()).contains(path.toString());
    }
    assertThat(reasons)
        .containsOnlyKeys("dot.png", "black.png", "cut.jpg", "empty.png", "page.jpg");
    assertThat(reasons.get("dot.png")).contains("1x1");
    assertThat(reasons.get("black.png")).contains("blank");
    assertThat(reasons.get("empty.png")).contains("empty");
  }

  @Test
  void otherSettingsNeedAReindexWhichNeedsNoSourceFiles() throws IOException {
    cli.run("enroll", Cli.subjects(photos, 3, 3), "--features", "pixels", "--components", 64).ok();
    assertThat(cli.run("status").out()).contains("clamped");
    Cli.Run conflict = cli.run("enroll", photos, "--method", "vklt");
    assertThat(conflict.status()).isEqualTo(1);
    assertThat(conflict.err()).contains("reindex");

    Path moved = Files.move(photos, temp.resolve("moved"));
    Cli.Run reindexed =
        cli.run("reindex", "--method", "vklt", "--components", "3x2", "--json").ok();
    assertThat(reindexed.number("components")).isEqualTo(6);
    assertThat(reindexed.json().getAsJsonObject("settings").get("features").getAsString())
        .isEqualTo("pixels");
    assertThat(cli.run("search", moved.resolve("s1/2.png"), "--top", 1, "--json").out())
        .contains("\"label\":\"s1\"");
  }

  @Test
  void theSummarySaysThatALabelWasTakenAndThatARenameStands() throws IOException {
    Path folder = Cli.subjects(photos, 1, 5).resolve("s0");
    assertThat(cli.run("enroll", folder, "--features", "pixels", "--frame", "8x8").ok().err())
        .contains("none gets a label", "No label on 5 pictures");
    assertThat(cli.run("enroll", photos).ok().out())
        .contains("5 pictures that had no label took one");

    cli.run("relabel", "s0 ", "ann").ok();
    cli.run("relabel", "ann", "anne").ok();
    String listed = cli.run("list", "--json").out();
    Path moved = Files.move(folder, temp.resolve("moved"));

    assertThat(cli.run("enroll", moved, "--label", "anne", "--json").number("unchanged"))
        .isEqualTo(5);
    assertThat(cli.run("enroll", moved, "--label", "ann").ok().out())
        .contains("5 unchanged", "The rename of \"ann\" to \"anne\" stands for 5 pictures");
    assertThat(cli.run("enroll", moved, "--label", "ann", "--json").number("relabels_kept"))
        .isEqualTo(5);
    cli.run("export", temp.resolve("out")).ok();
    for (String source : List.of("out", "out/manifest.csv")) {
      assertThat(cli.run("enroll", temp.resolve(source), "--json").number("unchanged"))
          .isEqualTo(5);
    }
    assertThat(cli.run("list", "--json").out()).isEqualTo(listed);
    assertThat(cli.run("enroll", moved.resolve("0.png"), "--label", "bob").ok().err())
        .contains("also enrolled as \"anne\"");
    assertThat(cli.run("enroll", moved, "--label", "\u00a0").status()).isEqualTo(2);
  }

  @Test
  void aKnownIdIsReplaced() throws IOException {
    Cli.subjects(photos, 2, 1);
    Path manifest = photos.resolve("list.csv");
    cli.run("enroll", Files.writeString(manifest, "path,id,label\ns0/0.png,x,old\n")).ok();
    Files.writeString(manifest, "path,id,label\ns1/0.png,x,new\n");
    assertThat(cli.run("enroll", manifest, "--json").number("replaced")).isEqualTo(1);
    assertThat(cli.run("list", "--json").column("label")).containsExactly("new");
  }

  @Test
  void aBoxPicksTheSubjectOutOfAPicture() throws IOException {
    cli.run("enroll", Cli.subjects(photos, 3, 1)).ok();
    byte[] scene = Pictures.noise(1, 100, 100).samples();
    byte[] subject = Pictures.view(2, 0).samples();
    for (int row = 0; row < 32; row++) {
      System.arraycopy(subject, row * 32, scene, (row + 20) * 100 + 50, 32);
    }
    Path file = Cli.save(temp.resolve("scene.png"), new Pixels(100, 100, 1, scene));
    assertThat(
            cli.run("verify", file, "--label", "s2", "--box", "50,20,32,32", "--json")
                .ok()
                .json()
                .get("distance")
                .getAsDouble())
        .isLessThan(1e-3);
  }
}
