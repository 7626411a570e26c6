package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command does what was asked or nothing: no option is misread or ignored, no input lost. */
class MisuseTest {
  @TempDir static Path temp;
  private static Cli cli;

  @BeforeAll
  static void enroll() throws IOException {
    cli = Cli.on(temp.resolve("data"));
    Path photos = Cli.subjects(temp.resolve("photos"), 2, 2);
    Files.writeString(photos.resolve("notes.txt"), "mine");
    Files.writeString(temp.resolve("broken.png"), "damaged, but mine");
    Files.writeString(temp.resolve("a.csv"), "path,label\nphotos/s0/0.png,s0\nbroken.png,s0\n");
    Files.createSymbolicLink(temp.resolve("link"), photos);
    cli.run("enroll", photos, "--features", "pixels", "--frame", "8x8").ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "evaluate --enroll @a.csv --modle x|Unknown option: '--modle'",
        "compare --enroll @a.csv --probe @a.csv -report x|'-report'",
        "evaluate --enroll @a.csv --feature=pixels|'--feature=pixels'",
        "enroll @photos --lable x|'--lable'",
        "enroll @photos --label --jsno|'--jsno'",
        "enroll @photos \u2013label x|type --label",
        "delete a \u2014gallery=b|type --gallery=b",
        "search @photos -top 3|'-top'",
        "relabel s0 --dry-run|NEW",
        "delete --label s0 --dry-run|'--dry-run'",
        "--gallery other drop --gallery default|--gallery is given twice",
        "evaluate @photos --gallery other|does not use --gallery",
        "--server 127.0.0.1:0 compare @photos|does not use --server",
        "serve --port 0 --gallery other|does not use --gallery",
        "galleries --gallery other|does not use --gallery",
        "demo --port 0|--port goes with --serve",
        "completion --json|does not use --json",
        "delete --label s0 --api-key-file @key|--api-key-file goes with --server",
        "status --server 127.0.0.1:0 --tls=false --ca @ca|--tls=false"
      })
  void aWordThatWouldBeMisreadOrIgnoredIsRefused(String command, String message) {
    assertRefused(command, message);
    assertThat(cli.run("status", "--json").number("images")).isEqualTo(4);
  }

  @Test
  void aValueMayStillStartWithHyphens() {
    assertThat(cli.run("list", "--label=--odd", "--json").ok().out()).isEmpty();
    assertThat(cli.run("list", "--label", "-odd", "--json").ok().out()).isEmpty();
    assertThat(cli.run("delete", "--", "--odd").err()).contains("no entry has the id --odd");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "evaluate @photos --report|photos/s0/0.png",
        "evaluate @photos --report|photos/notes.txt",
        "compare @link --report|photos/notes.txt",
        "evaluate @photos --report|link/notes.txt",
        "evaluate @a.csv --report|a.csv",
        "evaluate @a.csv --report|photos/s0/0.png",
        "evaluate @photos --probe @a.csv --report|broken.png",
        "eigenimages --out|link/s1/1.png",
        "eigenimages --out|a.csv",
        "reconstruct @photos/s0/0.png --out|photos/s0/0.png",
        "reconstruct @photos/s0/0.png --out|photos/s0/1.png",
        "backup|photos/s0/0.png",
        "backup|a.csv"
      })
  void noOutputOverwritesAnInput(String command, String file) throws IOException {
    byte[] before = Files.readAllBytes(temp.resolve(file));
    assertRefused(command + " @" + file, "would be overwritten");
    assertThat(temp.resolve(file)).hasBinaryContent(before);
  }

  @Test
  void noOutputGoesAmongTheGalleriesFiles() {
    assertRefused("backup @data/galleries/default/saved", "galleries' own files");
  }

  @Test
  void anOutputReplacesItsOwnEarlierOne() {
    for (String command :
        List.of(
            "evaluate @photos --features pixels --frame 8x8 --report @photos/report.html",
            "eigenimages --out @eigenimages.png",
            "backup @backup")) {
      run(command).ok();
      run(command).ok();
    }
  }

  @Test
  void metadataIsPrintedInTheOrderOfItsKeys() throws IOException {
    Files.writeString(temp.resolve("keys.csv"), "path,z,b,y,a,x,c\nphotos/s0/0.png,1,2,3,4,5,6\n");
    run("enroll @keys.csv --gallery keys --features pixels --frame 8x8").ok();
    for (String command : List.of("list", "search @photos/s0/0.png")) {
      assertThat(run(command + " --gallery keys --json").ok().out())
          .containsSubsequence(
              "\"a\":", "\"b\":", "\"c\":", "\"source\":", "\"x\":", "\"y\":", "\"z\":");
    }
  }

  private static void assertRefused(String command, String message) {
    Cli.Run run = run(command);
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  /** A word that starts with @ is a path in the test's folder. */
  private static Cli.Run run(String command) {
    return cli.run(
        Splitter.on(' ')
            .splitToStream(command)
            .map(word -> word.startsWith("@") ? temp.resolve(word.substring(1)).toString() : word)
            .toArray());
  }
}
