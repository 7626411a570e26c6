package dev.eigendex.cli.option;

import com.google.common.base.Strings;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.opensearch.Cluster;
import dev.eigendex.opensearch.rest.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster holds the galleries. A password is never an argument, which others could read. */
public final class ClusterOptions {
  @Option(
      names = "--opensearch",
      paramLabel = "URL[,URL...]",
      order = 20,
      description =
          "Keep galleries in this OpenSearch cluster, not in a data directory. [EIGENDEX_OPENSEARCH]")
  private @Nullable String urls;

  @Option(
      names = "--opensearch-user",
      paramLabel = "NAME",
      order = 21,
      description = "The user to log in as. [EIGENDEX_OPENSEARCH_USER]")
  private @Nullable String user;

  @Option(
      names = "--opensearch-password-file",
      paramLabel = "FILE",
      order = 22,
      description =
          "Holds the password, which EIGENDEX_OPENSEARCH_PASSWORD can too. [EIGENDEX_OPENSEARCH_PASSWORD_FILE]")
  private @Nullable Path passwordFile;

  @Option(
      names = "--opensearch-ca",
      paramLabel = "PEM",
      order = 23,
      description = "Trust only these certificates of the cluster. [EIGENDEX_OPENSEARCH_CA]")
  private @Nullable Path authorities;

  @Option(
      names = "--opensearch-prefix",
      paramLabel = "WORD",
      order = 24,
      description =
          "Starts the name of every index. Default: eigendex. [EIGENDEX_OPENSEARCH_PREFIX]")
  private @Nullable String prefix;

  @Option(
      names = "--opensearch-shards",
      paramLabel = "N",
      order = 25,
      description =
          "The shards of each new or restored gallery. Default: 1. [EIGENDEX_OPENSEARCH_SHARDS]")
  private @Nullable Integer shards;

  @Option(
      names = "--opensearch-replicas",
      paramLabel = "N",
      order = 26,
      description =
          "The further copies of each shard, if there are nodes for them. Default: 1. [EIGENDEX_OPENSEARCH_REPLICAS]")
  private @Nullable Integer replicas;

  /** Returns null to work on a data directory. */
  public @Nullable Cluster cluster(Map<String, String> environment) throws IOException {
    String password = Strings.emptyToNull(environment.get("EIGENDEX_OPENSEARCH_PASSWORD"));
    if (urls == null) {
      require(
          Stream.of(user, password, passwordFile, authorities, prefix, shards, replicas)
              .allMatch(Objects::isNull),
          "the options for OpenSearch need --opensearch URL");
      return null;
    }
    if (passwordFile != null) {
      require(
          password == null,
          "give --opensearch-password-file or EIGENDEX_OPENSEARCH_PASSWORD, not both");
      // Without what editors add: a byte-order mark, and the end of the line.
      password = Files.readString(passwordFile).replaceAll("^\uFEFF|[\r\n]+$", "");
    }
    require((user == null) == (password == null), "--opensearch-user and a password go together");
    Endpoint.Login login =
        user == null || password == null ? null : new Endpoint.Login(user, password);
    return new Cluster(
        new Endpoint(Endpoint.parse(urls), login, authorities),
        Objects.requireNonNullElse(prefix, "eigendex"),
        Objects.requireNonNullElse(shards, 1),
        Objects.requireNonNullElse(replicas, 1));
  }

  private static void require(boolean valid, String rule) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, rule);
    }
  }
}
