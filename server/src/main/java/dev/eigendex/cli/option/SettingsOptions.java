package dev.eigendex.cli.option;

import dev.eigendex.Components;
import dev.eigendex.EigendexException;
import dev.eigendex.Settings;
import dev.eigendex.server.rpc.Replies;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A gallery's settings. Those that are not given keep their default, or the gallery's value. */
public final class SettingsOptions {
  private static final Pattern PAIR = Pattern.compile("(\\d{1,9})[xX×](\\d{1,9})");

  @Option(
      names = "--features",
      paramLabel = "KIND",
      order = 50,
      description =
          "What is measured: auto (the default), pixels (the textbook method), shape or lighting.")
  private Settings.@Nullable Features features;

  @Option(
      names = "--method",
      paramLabel = "klt|vklt",
      order = 51,
      description = "How the eigenspace is learned. Default: klt.")
  private Settings.@Nullable Method method;

  @Option(
      names = "--components",
      paramLabel = "K|QxL",
      converter = ToComponents.class,
      order = 52,
      description =
          "How many components to keep: a count, a grid of rows by columns, or auto (the default).")
  private @Nullable Components components;

  @Option(
      names = "--variance",
      paramLabel = "F",
      order = 53,
      description = "Keep the fewest components that hold this fraction of the variance.")
  private @Nullable Double variance;

  @Option(
      names = "--frame",
      paramLabel = "WxH",
      converter = ToFrame.class,
      order = 54,
      description = "The working size. Default: 64x64.")
  private Settings.@Nullable Frame frame;

  @Option(
      names = "--crop",
      paramLabel = "KIND",
      order = 55,
      description =
          "What to keep of a picture: none (all of it, the default), object or face. Fixed once the gallery exists.")
  private Settings.@Nullable Crop crop;

  @Option(
      names = "--false-accept",
      paramLabel = "F",
      order = 56,
      description = "The fraction of strangers that may be taken for a match. Default: 0.01.")
  private @Nullable Double falseAccept;

  /** Returns the settings for a new gallery. */
  public Settings orDefaults() {
    if (components != null && variance != null) {
      throw new EigendexException(
          EigendexException.Reason.INVALID_ARGUMENT, "give --components or --variance, not both");
    }
    Settings defaults = Settings.DEFAULTS;
    return new Settings(
        Objects.requireNonNullElse(features, defaults.features()),
        Objects.requireNonNullElse(method, defaults.method()),
        variance != null
            ? new Components.Variance(variance)
            : Objects.requireNonNullElse(components, defaults.components()),
        Objects.requireNonNullElse(frame, defaults.frame()),
        Objects.requireNonNullElse(crop, defaults.crop()),
        Objects.requireNonNullElse(falseAccept, defaults.falseAccept()));
  }

  /** Returns only the settings that were given, for a server. */
  public dev.eigendex.v1.Settings given() {
    var message = Replies.settings(orDefaults()).toBuilder();
    if (features == null) {
      message.clearFeatures();
    }
    if (method == null) {
      message.clearMethod();
    }
    if (components == null && variance == null) {
      message.clearComponents();
    }
    if (frame == null) {
      message.clearFrame();
    }
    if (crop == null) {
      message.clearCrop();
    }
    if (falseAccept == null) {
      message.clearFalseAccept();
    }
    return message.build();
  }

  static final class ToComponents implements ITypeConverter<Components> {
    @Override
    public Components convert(String text) {
      Matcher grid = PAIR.matcher(text);
      if (grid.matches()) {
        return new Components.Grid(
            Integer.parseInt(grid.group(1)), Integer.parseInt(grid.group(2)));
      } else if (text.matches("\\d{1,9}")) {
        return new Components.Count(Integer.parseInt(text));
      } else if (text.equals("auto")) {
        return Components.AUTO;
      }
      throw new TypeConversionException(
          "expected a count such as 40, a grid such as 6x6, or auto, but was " + text);
    }
  }

  static final class ToFrame implements ITypeConverter<Settings.Frame> {
    @Override
    public Settings.Frame convert(String text) {
      Matcher size = PAIR.matcher(text);
      if (!size.matches()) {
        throw new TypeConversionException("expected a size such as 64x64, but was " + text);
      }
      return new Settings.Frame(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
    }
  }
}
