package dev.eigendex.cli.option;

import static picocli.CommandLine.ScopeType.INHERIT;

import com.google.common.base.Strings;
import dev.eigendex.Galleries;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command, which may stand before or after its name. */
public final class GlobalOptions {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = INHERIT,
      order = 80,
      description = "The data directory. Default: ./eigendex-data. [EIGENDEX_DATA]")
  private @Nullable Path data;

  @Option(
      names = "--server",
      paramLabel = "HOST:PORT",
      scope = INHERIT,
      order = 81,
      description = "Use a running server, not a data directory. [EIGENDEX_SERVER]")
  private @Nullable String server;

  @Option(
      names = "--gallery",
      paramLabel = "NAME",
      scope = INHERIT,
      order = 82,
      description = "The gallery. Default: default. [EIGENDEX_GALLERY]")
  private @Nullable String gallery;

  @Option(
      names = "--json",
      scope = INHERIT,
      order = 83,
      description = "Print JSON, one object a line.")
  private boolean json;

  private final Map<String, String> environment;

  public GlobalOptions(Map<String, String> environment) {
    this.environment = environment;
  }

  public Path data() {
    return data != null ? data : Path.of(variable("EIGENDEX_DATA", "eigendex-data"));
  }

  /** Returns null to work on the data directory. Either option outranks both variables. */
  public @Nullable String server() {
    return server != null || data != null
        ? server
        : Strings.emptyToNull(environment.get("EIGENDEX_SERVER"));
  }

  public String gallery() {
    return gallery != null ? gallery : variable("EIGENDEX_GALLERY", Galleries.DEFAULT_NAME);
  }

  public boolean json() {
    return json;
  }

  public boolean namesTwoPlaces() {
    return data != null && server != null;
  }

  /** The data directory on the command line, whatever the environment says. */
  public @Nullable Path givenData() {
    return data;
  }

  public @Nullable String givenServer() {
    return server;
  }

  public @Nullable String givenGallery() {
    return gallery;
  }

  private String variable(String name, String otherwise) {
    return Objects.requireNonNullElse(Strings.emptyToNull(environment.get(name)), otherwise);
  }
}
