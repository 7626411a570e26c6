package dev.eigendex.cli.option;

import dev.eigendex.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A false-accept rate for one command's verdicts. The gallery's setting stays as it is. */
public final class RateOption {
  @Option(
      names = "--false-accept",
      paramLabel = "F",
      order = 30,
      description =
          "The fraction of strangers that may be taken for a match, this time only. Default: the gallery's.")
  private @Nullable Double falseAccept;

  /** Returns the rate if one was given, and refuses one that is out of range. */
  public @Nullable Double given() {
    if (falseAccept != null) {
      Settings.requireFalseAccept(falseAccept);
    }
    return falseAccept;
  }
}
