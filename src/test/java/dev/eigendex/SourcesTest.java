package dev.eigendex;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.SharedData;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that span the Maven modules. */
class SourcesTest {
  private static final ModuleDescriptor LIBRARY =
      ModuleFinder.of(Path.of("target/classes")).find("dev.eigendex").orElseThrow().descriptor();

  private static final Pattern IMPORT =
      Pattern.compile("import (?:static )?(dev\\.eigendex\\.[a-z.]+)\\.[A-Z]");

  @Test
  void noTwoClassesShareAName() throws IOException {
    var byName =
        sources("src", "server", "client/java").stream().collect(groupingBy(Path::getFileName));
    assertThat(byName.values()).isNotEmpty().filteredOn(files -> files.size() > 1).isEmpty();
  }

  @Test
  void usersSeeOnlyTheApi() {
    assertThat(LIBRARY.exports())
        .filteredOn(export -> !export.isQualified())
        .extracting(ModuleDescriptor.Exports::source)
        .containsExactly("dev.eigendex");
  }

  /** The server's modules are compiled on the class path, where javac does not check this. */
  @ParameterizedTest
  @CsvSource({"dev.eigendex.server, server/src", "dev.eigendex.opensearch, server/opensearch/src"})
  void eachUsesJustTheInternalsThatAreExportedToIt(String module, String folder)
      throws IOException {
    Set<String> used = new TreeSet<>();
    for (Path source : sources(folder)) {
      IMPORT.matcher(Files.readString(source)).results().forEach(match -> used.add(match.group(1)));
    }
    used.retainAll(LIBRARY.packages());
    assertThat(LIBRARY.exports())
        .filteredOn(export -> export.targets().contains(module))
        .extracting(ModuleDescriptor.Exports::source)
        .containsExactlyInAnyOrderElementsOf(used);
  }

  private static List<Path> sources(String... folders) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.walk(SharedData.checkout().resolve(folder))) {
        files
            .filter(file -> file.toString().matches(".*main.java.dev.*[/\\\\][A-Z]\\w*\\.java"))
            .forEach(sources::add);
      }
    }
    return sources;
  }
}
