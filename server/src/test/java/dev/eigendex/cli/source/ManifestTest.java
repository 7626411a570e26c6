package dev.eigendex.cli.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.eigendex.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final String CLEAN =
      "path,label,pose,id,bin\nx/a.png,Zoë,7.5,1,A\nb.png,\"nut, hex\",-30,,\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF\"path\",label,pose,id,bin\r\nx/a.png,Zoë,7.5,1,A\r\nb.png,\"nut, hex\",-30,,",
        "path,label,pose,id,bin\rx/a.png,Zoë,7.5,1,A\rb.png,\"nut, hex\",-30,,\r",
        "sep=;\npath;label;pose;id;bin\nx\\a.png;Zoë;7,5;1;A\nb.png;nut, hex;−30;;\n",
        "path\tlabel\tpose\tid\tbin\nx/a.png\tZoë\t7.5°\t1\tA\nb.png\tnut, hex\t-3E+01\t\t\n",
        "\"Parts, 2024\",,\n\n,,,,\n" + CLEAN + "\n,,,,\n  \npath,label,pose,id,bin\n",
        " PATH , Label,Pose,ID,bin,,\nx/a.png , Zoë\u00a0,7.5,'1,A,,\nb.png, \"nut, hex\",-30,,,,\n",
        ",bin,id,pose,label,path\n0,A,1,7.5,Zoë,x/a.png\n1,,,-30,\"nut, hex\",b.png\n"
      })
  void readsTheFormsThatPeopleSave(String text) throws IOException {
    Path a = folder.resolve("x/a.png");
    Path b = folder.resolve("b.png");
    assertThat(read(text.getBytes(UTF_8)))
        .containsExactly(
            new SourceItem.Picture(a, "1", "Zoë", 7.5, Map.of("bin", "A", "source", a.toString())),
            new SourceItem.Picture(b, null, "nut, hex", -30.0, Map.of("source", b.toString())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "a.png,ann#no header row has a column named \"path\"",
        "path,label,Label#two columns are named \"label\"",
        "path,label/a.png,nut, hex#row 2: \"hex\" is in column 3, which has no name",
        "path,label,pose/a.png,45#row 2: it has only 2 of the",
        "path,label/,ann#row 2: the path is empty",
        "path,pose/a.png,NaN#row 2: the pose \"NaN\" is not a number",
        "path,pose/a.png,\"1,080\"#may mark decimals or thousands",
        "path,id/a.png,7/a.png,7/b.png,7#row 4: the id \"7\" is taken by row 2",
        "path,label/a.png,\"ann/b.png,bob#a quote is misplaced",
        "path,label/a.png,\"ann/b.png,bob\"#row 2: the label runs over several lines"
      })
  void namesWhatItWillNotGuess(String rows, String reason) throws IOException {
    assertThat(reasons(rows.replace('/', '\n').getBytes(UTF_8)))
        .singleElement()
        .asString()
        .contains(reason);
  }

  @Test
  void refusesOtherEncodings() throws IOException {
    assertThat(reasons(CLEAN.getBytes(ISO_8859_1)))
        .singleElement()
        .asString()
        .contains("not UTF-8");
    assertThat(reasons(CLEAN.getBytes(UTF_16))).singleElement().asString().contains("not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Zo\u00eb/Ren\u00e9/\u00e9\u00e9.png",
        "Zoe\u0308\\Rene\u0301\\e\u0301e\u0301.png"
      })
  void findsEachNameOfAPathInEitherUnicodeForm(String path) throws IOException {
    Path file = folder.resolve("Zoe\u0308/Ren\u00e9/e\u0301\u00e9.png");
    Files.createDirectories(file.getParent());
    Files.createFile(file);

    SourceItem found = read(("path\n" + path).getBytes(UTF_8)).getFirst();

    assertThat(Files.isSameFile(((SourceItem.Picture) found).file(), file)).isTrue();
  }

  @Test
  void aBadRowFailsAlone() throws IOException {
    assertThat(read("path,pose\na.png,left\nb.png,5\n".getBytes(UTF_8)))
        .hasExactlyElementsOfTypes(SourceItem.Failed.class, SourceItem.Picture.class);
  }

  @Test
  void everyMutationGivesPicturesOrAReason() throws IOException {
    Random random = new Random(5);
    byte[] awkward = "\"\",;\t\r\n\0\\'|.e-".getBytes(UTF_8);
    int refused = 0;
    for (int round = 0; round < 10_000; round++) {
      byte[] bytes = CLEAN.getBytes(UTF_8);
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextInt(4) == 0
                ? (byte) random.nextInt()
                : awkward[random.nextInt(awkward.length)];
      }
      int length = random.nextBoolean() ? bytes.length : random.nextInt(bytes.length);
      List<String> reasons = reasons(Arrays.copyOf(bytes, length));
      assertThat(reasons)
          .as("round %d", round)
          .noneMatch(r -> r.matches("(?s).*(Exception|null).*|"));
      refused += reasons.isEmpty() ? 0 : 1;
    }
    assertThat(refused).isBetween(1000, 9000);
  }

  @Test
  void whatIsWrittenReadsBackAndIsNeverAFormula() throws IOException {
    List<String> pieces =
        List.of(
            "=",
            "+1",
            "-",
            "@",
            "'",
            "\"",
            ",",
            ";",
            "\t",
            "\r",
            "\n",
            " ",
            "007",
            "1e5",
            "é",
            "李",
            "path",
            "Label",
            "source",
            "Source",
            "metadata.",
            "TRUE",
            "\\");
    Random random = new Random(7);
    List<Entry> entries = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (int i = 0; i < 500; i++) {
      Map<String, String> metadata = new HashMap<>();
      metadata.put(text(pieces, random, 2), i % 9 == 0 ? "" : text(pieces, random, 4));
      keys.addAll(metadata.keySet());
      String label = i % 5 == 0 ? null : text(pieces, random, 4);
      Double pose = i % 3 == 0 ? null : random.nextGaussian() * Math.pow(10, random.nextInt(-9, 4));
      entries.add(new Entry(text(pieces, random, 2) + "#" + i, label, pose, metadata));
    }
    Path file = folder.resolve("manifest.csv");
    try (var writer = new ManifestWriter(file, keys)) {
      for (Entry entry : entries) {
        writer.write("a.png", entry);
      }
    }

    assertThat(read(Files.readAllBytes(file)))
        .map(SourceItem.Picture.class::cast)
        .map(
            picture -> new Entry(picture.id(), picture.label(), picture.pose(), picture.metadata()))
        .isEqualTo(entries);
    try (var rows = CSVFormat.RFC4180.parse(Files.newBufferedReader(file))) {
      assertThat(rows.stream().flatMap(row -> row.stream()))
          .noneMatch(cell -> cell.matches("(?s)(\\s*[=+@-].*|007|1e5|TRUE)(?<!\\d\\.\\d{1,40})"));
    }
  }

  private static String text(List<String> pieces, Random random, int most) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(most); i >= 0; i--) {
      text.append(pieces.get(random.nextInt(pieces.size())));
    }
    return text.toString();
  }

  private List<String> reasons(byte[] manifest) throws IOException {
    return read(manifest).stream()
        .filter(SourceItem.Failed.class::isInstance)
        .map(found -> ((SourceItem.Failed) found).reason())
        .toList();
  }

  private List<SourceItem> read(byte[] manifest) throws IOException {
    Path file = folder.resolve("manifest.csv");
    Files.deleteIfExists(file); // Overwriting makes some file systems flush.
    Files.write(file, manifest);
    return ImmutableList.copyOf(Sources.read(List.of(file), folder.resolve("data")));
  }
}
