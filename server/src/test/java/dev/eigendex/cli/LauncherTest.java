package dev.eigendex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real scripts, in a checkout whose program is one class and whose Maven is a script. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String PROGRAM =
      """
      package dev.eigendex.cli;
      class Main {
        void main(String[] arguments) {
          boolean simd = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
          IO.println(simd + " " + java.nio.file.Files.exists(java.nio.file.Path.of(arguments[0])));
        }
      }
      """;
  private static final String MAVEN =
      """
      #!/bin/sh
      echo building | tee -a builds
      "$JAVA_HOME/bin/javac" -d classes server/src/main/Main.java || exit 1
      "$JAVA_HOME/bin/jar" cf server/target/eigendex-server.jar -C classes .
      cp server/target/eigendex-server.jar library.jar
      printf %s "$PWD/library.jar" >server/target/classpath
      """;

  @TempDir Path temp;
  private Path root;
  private Path source;

  @BeforeEach
  void checkOut() throws IOException {
    root = temp.resolve("a checkout");
    for (String folder :
        List.of("scripts", "src", "proto", "client/java", "server/src/main", "bin")) {
      Files.createDirectories(root.resolve(folder));
    }
    for (String file : List.of("eigendex", "scripts/launch.sh", "scripts/jvm.sh", "pom.xml")) {
      Files.copy(SharedData.checkout().resolve(file), root.resolve(file), COPY_ATTRIBUTES);
    }
    source = Files.writeString(root.resolve("server/src/main/Main.java"), PROGRAM);
    Files.setPosixFilePermissions(
        Files.writeString(root.resolve("bin/mvn"), MAVEN),
        PosixFilePermissions.fromString("rwx------"));
    Files.createSymbolicLink(temp.resolve("link"), root.resolve("eigendex"));
  }

  @Test
  void buildsOnceForTwoCallersAndAgainWhenStale() throws IOException {
    for (Process launched : List.of(launch(), launch())) {
      assertThat(launched.inputReader(UTF_8).lines()).containsExactly("true true");
    }
    assertThat(root.resolve("builds")).hasContent("building");

    Files.writeString(source, "not Java");
    Process broken = launch();
    assertThat(broken.errorReader(UTF_8).lines()).last().isEqualTo("eigendex: the build failed");
    assertThat(broken.inputReader(UTF_8).lines()).isEmpty();
    assertThat(broken.onExit().join().exitValue()).isEqualTo(1);
    assertThat(root.resolve("target/launch.lock")).doesNotExist();
  }

  /** Through a link and under an ASCII locale, naming a file that is not ASCII. */
  private Process launch() throws IOException {
    var builder =
        new ProcessBuilder(
            "bash",
            "-c",
            "name=$'caf\\xc3\\xa9 x'; touch \"$name$$\"; ./link \"$name$$\"; s=$?; rm \"$name$$\"; exit $s");
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .put("PATH", root.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    return builder.directory(temp.toFile()).start();
  }
}
