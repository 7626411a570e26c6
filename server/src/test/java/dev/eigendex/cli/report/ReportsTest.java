package dev.eigendex.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.eigendex.Pixels;
import dev.eigendex.cli.Cli;
import dev.eigendex.cli.Cli.Run;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  @TempDir Path folder;
  private Cli cli;
  private Path pictures;

  @BeforeEach
  void drawPictures() throws IOException {
    cli = Cli.on(folder.resolve("data"));
    pictures = Cli.subjects(folder.resolve("pictures"), 6, 4);
  }

  @Test
  void evaluateSplitsAFolderAndLeavesNoData() {
    Run half = cli.run("evaluate", pictures, "--strangers", 0, "--json").ok();
    assertThat(half.number("enrolled")).isEqualTo(12);
    assertThat(half.json().get("rank1").getAsDouble()).isEqualTo(1);
    assertThat(half.json().get("accepted_strangers").isJsonNull()).isTrue();
    assertThat(half.json().keySet())
        .contains(
            "pixel_rank1", "accepted_known", "components", "reconstruction_error", "pose_error");
    assertThat(cli.run("evaluate", pictures, "--per-label", 1, "--json").ok().number("enrolled"))
        .isEqualTo(5);
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void evaluateHoldsLabelsOutAndLeadsWithTheNamed() {
    assertThat(cli.run("evaluate", pictures).ok().out())
        .contains("10 pictures of 5 labels", "14 probes, with 1 other label as strangers")
        .containsPattern("MEANING\\RNamed +[\\d.]+%.*\\RStrangers accepted +[\\d.]+%.*\\RRank-1 ");
    for (String half : List.of("3", "0.5")) {
      Run run = cli.run("evaluate", pictures, "--strangers", half, "--json").ok();
      assertThat(run.json().keySet()).startsWith("accepted_known", "accepted_strangers");
      assertThat(run.number("labels")).isEqualTo(3);
      assertThat(run.number("stranger_labels")).isEqualTo(3);
      assertThat(run.number("probes")).isEqualTo(3 * 2 + 3 * 4);
    }
  }

  @Test
  void evaluateTakesALabelInAnySpellingAndPointsOutASplitSet() throws IOException {
    Files.move(pictures.resolve("s0"), pictures.resolve("Zo\u00eb "));
    Cli.save(folder.resolve("new.png"), Pictures.view(0, 9));
    Path probes = Files.writeString(folder.resolve("p.csv"), "path,label\nnew.png,Zoe\u0308\n");

    Run run = cli.run("evaluate", "--enroll", pictures, "--probe", probes, "--json").ok();

    assertThat(run.json().get("accepted_strangers").isJsonNull()).isTrue();
    assertThat(run.json().get("rank1").getAsDouble()).isEqualTo(1);

    Cli.subjects(folder.resolve("set/train"), 2, 2);
    Cli.subjects(folder.resolve("set/val"), 2, 2);
    assertThat(cli.run("evaluate", folder.resolve("set")).err()).contains("parts of a data set");
  }

  @Test
  void strangersMissesCopiesAndBrokenFilesAreToldApart() throws IOException {
    Path probes = folder.resolve("probes");
    Cli.save(probes.resolve("s0/new.png"), Pictures.view(0, 9));
    Cli.save(probes.resolve("s0/copy.png"), Pictures.view(0, 0));
    Cli.save(probes.resolve("s0/blank.png"), new Pixels(8, 8, 1, new byte[64]));
    Cli.save(probes.resolve("nobody/1.png"), Pictures.view(77, 0));
    Files.createFile(probes.resolve("s0/empty.png"));

    Run run = cli.run("evaluate", "--enroll", pictures, "--probe", probes, "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains("empty.png: the file is empty", "blank.png: no subject", "1 of the probes");
    assertThat(run.number("probes")).isEqualTo(4);
    assertThat(run.json().get("rank1").getAsDouble()).isEqualTo(2 / 3.0);
    assertThat(run.json().get("accepted_strangers").getAsDouble()).isZero();
  }

  @Test
  void theReportHasPlotsAndKeepsLabelsAsText() throws IOException {
    String hostile = "<img src=x onerror=alert(1)>";
    Path probes = folder.resolve("probes");
    Cli.save(pictures.resolve(hostile).resolve("1.png"), Pictures.view(50, 0));
    Cli.save(probes.resolve(hostile).resolve("1.png"), Pictures.view(0, 9));
    Path report = folder.resolve("report.html");
    Run run = cli.run("evaluate", "--enroll", pictures, "--probe", probes, "--report", report).ok();
    assertThat(run.out()).containsPattern("Rank-1 +0.0%");
    assertThat(Files.readString(report))
        .contains("<svg", "ROC", "&lt;img src=x")
        .doesNotContain("<img", "<script", "http:", "https:", "NaN", "Infinity");
  }

  @Test
  void compareGivesBothMethodsAtEachSize() throws IOException {
    Path report = folder.resolve("report.html");
    var rows =
        cli.run("compare", pictures, "--strangers", 0, "--json", "--report", report)
            .ok()
            .json()
            .getAsJsonArray("results");
    assertThat(rows).hasSize(8);
    JsonObject klt = rows.get(0).getAsJsonObject();
    assertThat(klt.get("components").getAsInt()).as("the rank of 12 pictures").isEqualTo(11);
    assertThat(klt.keySet()).containsSubsequence("accepted_known", "accepted_strangers", "rank1");
    assertThat(klt.get("translation").getAsDouble()).isPositive();
    assertThat(Files.readString(report).split("<svg", -1)).hasSize(7);
  }

  @Test
  void wrongUsageIsNamed() {
    assertThat(cli.run("evaluate").err()).contains("give a SOURCE");
    assertThat(cli.run("evaluate", pictures, "--per-label", 4).err()).contains("no picture left");
    assertThat(cli.run("evaluate", pictures.resolve("s0/0.png")).err()).contains("labelled");
    assertThat(cli.run("evaluate", pictures, "--report", folder).err()).contains("is a folder");
    assertThat(cli.run("evaluate", pictures, "--strangers", 6).err()).contains("one must stay");
    for (String wrong : List.of("-1", "1.5", "NaN", "Infinity")) {
      assertThat(cli.run("evaluate", pictures, "--strangers", wrong).err()).contains("or a share");
    }
    assertThat(cli.run("evaluate", pictures, "--probe", pictures, "--strangers", 1).err())
        .contains("do not go with --probe");
    assertThat(cli.run("compare", pictures, "--method", "klt").status()).isEqualTo(2);
  }

  @Test
  void eigenimagesAndReconstructionsAreDrawn() throws IOException {
    cli.run("enroll", pictures).ok();
    Path file = folder.resolve("drawn.png");
    JsonObject drawn = cli.run("eigenimages", "--count", 3, "-o", file, "--json").ok().json();
    assertThat(drawn.getAsJsonArray("variance")).hasSize(3);
    assertThat(ImageIO.read(file.toFile()).getWidth()).isGreaterThan(4 * 128);

    Path picture = pictures.resolve("s0/0.png");
    List<Double> errors =
        cli
            .run("reconstruct", picture, "-o", file, "--json")
            .ok()
            .json()
            .getAsJsonArray("steps")
            .asList()
            .stream()
            .map(step -> step.getAsJsonObject().get("error").getAsDouble())
            .toList();
    // 1, 2, 4, 8, 16 and all 23, which rebuild an enrolled picture.
    assertThat(errors.reversed()).hasSize(6).isSorted();
    assertThat(errors.getLast()).isLessThan(1e-6);
    assertThat(ImageIO.read(file.toFile()).getWidth()).isGreaterThan(7 * 128);
    assertThat(cli.run("reconstruct", picture, "-o", picture).err()).contains("is an input");
  }
}
