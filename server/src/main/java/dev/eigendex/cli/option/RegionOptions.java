package dev.eigendex.cli.option;

import dev.eigendex.cli.source.Sources;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.v1.Box;
import dev.eigendex.v1.Eyes;
import dev.eigendex.v1.Image;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where the subject is in one picture. */
public final class RegionOptions {
  @Option(
      names = "--box",
      paramLabel = "X,Y,W,H",
      converter = ToBox.class,
      order = 40,
      description = "Where to look in one image, in pixels from its top left.")
  private @Nullable Box box;

  @Option(
      names = "--eyes",
      paramLabel = "X,Y,X,Y",
      converter = ToEyes.class,
      order = 41,
      description = "The centres of the eyes in one image, the viewer's left first.")
  private @Nullable Eyes eyes;

  /** Refuses a region for anything but one image. */
  public void requireFit(List<Path> sources) {
    if (box != null && eyes != null) {
      throw new CallException(Reason.INVALID_ARGUMENT, "give --box or --eyes, not both");
    }
    boolean oneImage = sources.size() == 1 && Sources.isImage(sources.getFirst());
    if ((box != null || eyes != null) && !oneImage) {
      throw new CallException(Reason.INVALID_ARGUMENT, "--box and --eyes apply to one image only");
    }
  }

  public boolean hasEyes() {
    return eyes != null;
  }

  /** Reads a picture, and marks the region on it. */
  public Image read(Path file) {
    Image image = Images.read(file);
    if (box != null) {
      return image.toBuilder().setBox(box).build();
    }
    return eyes != null ? image.toBuilder().setEyes(eyes).build() : image;
  }

  private static double[] four(String text, String number, String kind) {
    if (!Pattern.matches(number + "(, ?" + number + "){3}", text)) {
      throw new TypeConversionException(
          "expected four " + kind + " with commas between, but was " + text);
    }
    return Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
  }

  static final class ToBox implements ITypeConverter<Box> {
    @Override
    public Box convert(String text) {
      double[] n = four(text, "\\d{1,9}", "whole numbers");
      return Box.newBuilder()
          .setX((int) n[0])
          .setY((int) n[1])
          .setWidth((int) n[2])
          .setHeight((int) n[3])
          .build();
    }
  }

  static final class ToEyes implements ITypeConverter<Eyes> {
    @Override
    public Eyes convert(String text) {
      double[] n = four(text, "\\d{1,9}(\\.\\d+)?", "numbers");
      return Eyes.newBuilder()
          .setLeftX(n[0])
          .setLeftY(n[1])
          .setRightX(n[2])
          .setRightY(n[3])
          .build();
    }
  }
}
