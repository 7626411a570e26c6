package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.view;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalServerTest {
  /** Enrolls and searches in a process of its own. */
  static final class Program {
    public static void main(String[] arguments) {
      try (var local = LocalServer.start(open(Path.of(arguments[0])))) {
        System.out.println(
            "found "
                + filled(local.client(), "g", 8).search(view(2, 9), 1).getMatches(0).getLabel());
      }
    }
  }

  @Test
  void loadsNoNetworkStack(@TempDir Path data) throws Exception {
    Process program =
        ServerProcess.java("-Xlog:class+load", Program.class.getName(), data.toString())
            .redirectErrorStream(true)
            .start();
    List<String> lines = program.inputReader().lines().toList();

    assertThat(program.waitFor()).isZero();
    assertThat(lines.stream().filter(line -> line.startsWith("found"))).containsExactly("found s2");
    assertThat(
            lines.stream()
                .filter(line -> line.matches(".*\\] \\S*(com.linecorp|io.netty|io.micrometer).*")))
        .isEmpty();
  }
}
