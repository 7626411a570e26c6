package dev.eigendex.cli.option;

import static java.util.Map.entry;

import com.google.common.base.Strings;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Fills the options of servers and credentials from variables. An empty one counts as unset. */
public record EnvironmentDefaults(Map<String, String> environment)
    implements IDefaultValueProvider {
  private static final Map<String, String> VARIABLES =
      Map.ofEntries(
          entry("--host", "EIGENDEX_HOST"),
          // Kubernetes sets EIGENDEX_PORT to a URL, for a service named eigendex.
          entry("--port", "EIGENDEX_LISTEN_PORT"),
          entry("--relearn-interval", "EIGENDEX_RELEARN_INTERVAL"),
          entry("--keys", "EIGENDEX_KEYS"),
          entry("--tls-cert", "EIGENDEX_TLS_CERT"),
          entry("--tls-key", "EIGENDEX_TLS_KEY"),
          entry("--tls-client-ca", "EIGENDEX_TLS_CLIENT_CA"),
          entry("--tls-proxy", "EIGENDEX_TLS_PROXY"),
          entry("--opensearch", "EIGENDEX_OPENSEARCH"),
          entry("--opensearch-user", "EIGENDEX_OPENSEARCH_USER"),
          entry("--opensearch-password-file", "EIGENDEX_OPENSEARCH_PASSWORD_FILE"),
          entry("--opensearch-ca", "EIGENDEX_OPENSEARCH_CA"),
          entry("--opensearch-prefix", "EIGENDEX_OPENSEARCH_PREFIX"),
          entry("--opensearch-shards", "EIGENDEX_OPENSEARCH_SHARDS"),
          entry("--opensearch-replicas", "EIGENDEX_OPENSEARCH_REPLICAS"),
          entry("--api-key-file", "EIGENDEX_API_KEY_FILE"),
          entry("--tls", "EIGENDEX_TLS"),
          entry("--ca", "EIGENDEX_CA"),
          entry("--client-cert", "EIGENDEX_CLIENT_CERT"),
          entry("--client-key", "EIGENDEX_CLIENT_KEY"));

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    String variable =
        argument instanceof OptionSpec option ? VARIABLES.get(option.longestName()) : null;
    return variable == null ? null : Strings.emptyToNull(environment.get(variable));
  }
}
