package dev.eigendex.server.rpc;

import com.google.protobuf.ProtocolMessageEnum;
import dev.eigendex.Components;
import dev.eigendex.EigendexException;
import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.v1.Box;
import dev.eigendex.v1.Eyes;
import dev.eigendex.v1.Frame;
import dev.eigendex.v1.SearchOptions;

/** Turns the API's messages into the library's values, which check themselves. */
public final class Requests {
  private static final int DEFAULT_TOP = 10;

  private Requests() {}

  static Image image(dev.eigendex.v1.Image image) {
    Image picture =
        switch (image.getContentCase()) {
          case FILE -> Image.of(image.getFile().toByteArray());
          case PIXELS -> {
            var raw = image.getPixels();
            yield new Pixels(
                raw.getWidth(), raw.getHeight(), raw.getChannels(), raw.getSamples().toByteArray());
          }
          case CONTENT_NOT_SET ->
              throw new EigendexException(
                  EigendexException.Reason.INVALID_ARGUMENT, "an image must have a file or pixels");
        };
    Box box = image.getBox();
    Eyes eyes = image.getEyes();
    return switch (image.getRegionCase()) {
      case BOX ->
          picture.at(new Region.Box(box.getX(), box.getY(), box.getWidth(), box.getHeight()));
      case EYES ->
          picture.at(
              new Region.Eyes(
                  eyes.getLeftX(), eyes.getLeftY(), eyes.getRightX(), eyes.getRightY()));
      case REGION_NOT_SET -> picture;
    };
  }

  static Enrollment enrollment(dev.eigendex.v1.Enrollment item) {
    return new Enrollment(
        image(item.getImage()),
        item.hasId() ? item.getId() : null,
        item.hasLabel() ? item.getLabel() : null,
        item.hasPose() ? item.getPose() : null,
        item.getMetadataMap());
  }

  static Search search(SearchOptions options) {
    Search plain = Search.top(options.hasTop() ? options.getTop() : DEFAULT_TOP);
    return new Search(
        plain.top(),
        choice(options.getBy(), plain.by()),
        options.getWhereMap(),
        options.hasWithin() ? options.getWithin() : plain.within(),
        options.hasRecall() ? options.getRecall() : plain.recall(),
        choice(options.getIndex(), plain.index()),
        options.hasFalseAccept() ? options.getFalseAccept() : null,
        options.getAll());
  }

  /** Lays the settings that are given over others. */
  public static Settings settings(dev.eigendex.v1.Settings given, Settings base) {
    Frame frame = given.getFrame();
    return new Settings(
        choice(given.getFeatures(), base.features()),
        choice(given.getMethod(), base.method()),
        given.hasComponents() ? components(given.getComponents()) : base.components(),
        given.hasFrame() ? new Settings.Frame(frame.getWidth(), frame.getHeight()) : base.frame(),
        choice(given.getCrop(), base.crop()),
        given.hasFalseAccept() ? given.getFalseAccept() : base.falseAccept());
  }

  private static Components components(dev.eigendex.v1.Components given) {
    return switch (given.getRuleCase()) {
      case VARIANCE -> new Components.Variance(given.getVariance());
      case COUNT -> new Components.Count(given.getCount());
      case GRID -> new Components.Grid(given.getGrid().getRows(), given.getGrid().getColumns());
      case RULE_NOT_SET -> Components.AUTO;
    };
  }

  /** The API's enum values are the library's, behind a prefix. */
  private static <P extends Enum<P> & ProtocolMessageEnum, E extends Enum<E>> E choice(
      P given, E unset) {
    if (given.name().equals("UNRECOGNIZED")) {
      throw Errors.invalid(
          "this server does not know that value of " + given.getDescriptorForType().getName());
    }
    String name = given.name().substring(given.name().indexOf('_') + 1);
    return given.getNumber() == 0 ? unset : Enum.valueOf(unset.getDeclaringClass(), name);
  }
}
