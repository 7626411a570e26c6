package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminTest {
  @TempDir Path temp;
  private Cli cli;

  @BeforeEach
  void enroll() throws IOException {
    cli = Cli.on(temp.resolve("data"));
    cli.run("enroll", Cli.subjects(temp.resolve("photos"), 3, 2), "--features", "pixels").ok();
  }

  @Test
  void entriesAreRelabelledDeletedAndPurged() {
    assertThat(cli.run("relabel", "s0", "s1", "--json").ok().number("relabelled")).isEqualTo(2);
    List<String> ids = cli.run("list", "--label", "s1", "--json").column("id");
    assertThat(ids).hasSize(4);

    Cli.Run partly = cli.run("delete", ids.getFirst(), "nobody", "--json");
    assertThat(partly.number("deleted")).isEqualTo(1);
    assertThat(partly.status()).isEqualTo(1);
    assertThat(partly.err()).contains("nobody");
    assertThat(cli.run("delete", "--label", "s1", "--json").ok().number("deleted")).isEqualTo(3);
    assertThat(cli.run("purge", "--json").ok().number("images")).isEqualTo(2);
    assertThat(cli.run("check", "--json").ok().json().get("ok").getAsBoolean()).isTrue();

    cli.run("delete", "--label", "s2").ok();
    assertThat(cli.run("search", temp.resolve("photos/s0/0.png")).ok().out())
        .endsWith("no matches\n");
  }

  @Test
  void aBackupIsPrivateAndOverwritesNoGalleryUnasked() throws IOException {
    Path file = temp.resolve("saved");
    cli.run("backup", file).ok();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    String entries = cli.run("list", "--json").out();
    cli.run("delete", "--label", "s0").ok();

    assertThat(cli.run("restore", file).err()).contains("--replace");
    assertThat(cli.run("backup", file, "--gallery", "missing").status()).isEqualTo(1);
    cli.run("--gallery", "copy", "restore", file).ok();
    assertThat(cli.run("list", "--json", "--gallery", "copy").out()).isEqualTo(entries);
    cli.run("restore", file, "--replace").ok();
    assertThat(cli.run("list", "--json").out()).isEqualTo(entries);

    assertThat(cli.run("galleries").out()).isEqualTo("copy\ndefault\n");
    cli.run("drop", "copy").ok();
    assertThat(cli.run("galleries", "--json").column("gallery")).containsExactly("default");
  }

  @Test
  void anExportStaysInItsFolderAndEnrollsToTheSameEntries() throws IOException {
    Cli.save(temp.resolve("photos/new.png"), Pictures.view(9, 0));
    Path manifest =
        Files.writeString(
            temp.resolve("photos/odd.csv"),
            """
            path,label,id,pose,metadata.path,note
            s0/0.png,../../out,../id,-7.25,kept,=1+1
            s0/1.png,/etc,007,,,"two
            lines"
            s1/0.png,..,,,,
            new.png,,,,,
            s2/0.png,%s,,,,
            """
                .formatted("long".repeat(200)));
    cli.run("enroll", manifest).ok();
    Path folder = temp.resolve("a/b/export");
    assertThat(cli.run("export", folder, "--json").ok().number("exported")).isEqualTo(11);
    try (Stream<Path> files = Files.walk(temp.resolve("a"))) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSize(12)
          .allMatch(file -> file.startsWith(folder));
    }
    assertThat(cli.run("export", folder).err()).contains("not empty");

    Cli copy = Cli.on(temp.resolve("copy"));
    copy.run("enroll", folder.resolve("manifest.csv"), "--features", "pixels").ok();
    assertThat(copy.run("list", "--json").lines()).isEqualTo(cli.run("list", "--json").lines());
    assertThat(cli.run("enroll", folder.resolve("manifest.csv"), "--json").number("unchanged"))
        .isEqualTo(11);
  }
}
