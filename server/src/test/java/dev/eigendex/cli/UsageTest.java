package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2|serch x|Did you mean search?",
        "2|enroll|SOURCE",
        "2|enroll . --frame 64|such as 64x64",
        "2|enroll . --frame 999x9|limit of 256",
        "2|enroll . --components 4 --variance 0.9|not both",
        "2|enroll . --variance 95|at most 1",
        "2|enroll . --box 1,2,3,4|one image only",
        "2|search x --top 0|at least 1",
        "2|search x --where shelf|KEY=VALUE",
        "2|enroll  --json|the path is empty",
        "2|delete|either ids or --label",
        "2|drop|name the one gallery",
        "2|status --data a --server 127.0.0.1:0|not both",
        "2|status --server 127.0.0.1|HOST:PORT",
        "2|serve --host 0.0.0.0|keys",
        "2|serve --tls-cert a.pem|--tls-key",
        "2|serve --opensearch localhost:0|https://HOST:9200",
        "2|serve --opensearch-shards 2|need --opensearch",
        "2|serve --opensearch http://localhost:0 --opensearch-user ann|go together",
        "2|serve --opensearch http://localhost:0 --opensearch-prefix A|lower-case",
        "2|serve --opensearch http://localhost:0 --data a|not both",
        "2|serve --relearn-interval soon|such as 500ms",
        "1|enroll missing|missing: no such file",
        "1|restore missing|missing: no such file",
        "1|search x|there is no gallery",
        "1|list|there is no gallery",
        "1|status|there is no gallery",
        "1|check|there is no gallery",
        "1|backup x|there is no gallery",
        "1|export x|there is no gallery"
      })
  void aMistakeIsExplainedAndCreatesNothing(int status, String command, String message) {
    Cli.Run run = Cli.on(temp).run(Splitter.on(' ').splitToList(command).toArray());
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.out()).doesNotContain(message);
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void everyCommandHasHelpAndCompletion() {
    Cli cli = Cli.on(temp);
    List<String> commands =
        Splitter.on("Commands:\n")
            .splitToList(cli.run("--help").ok().out())
            .getLast()
            .lines()
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().replaceFirst(" .*", ""))
            .toList();
    assertThat(commands).contains("demo", "export");
    String completion = cli.run("completion").ok().out();
    for (String command : commands) {
      assertThat(cli.run("help", command).ok().out()).contains("Usage: eigendex " + command);
      assertThat(completion).contains(command);
    }
  }
}
