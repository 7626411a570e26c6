package dev.eigendex.image;

import dev.eigendex.Pixels;

/** A large picture file, decoded anew for each read and at no more resolution than that needs. */
final class PictureFile implements PixelSource {
  /** A picture of up to this many pixels is decoded once, whole. */
  private static final int SMALL = 1 << 20;

  /** Pixels kept along an area's longer side: eight to average into each of a usual master's. */
  private static final int DECODED_SIDE = 1024;

  private final Format format;
  private final byte[] file;
  private final Area stored;
  private final Orientation orientation;

  private PictureFile(Format format, byte[] file, Area stored, Orientation orientation) {
    this.format = format;
    this.file = file;
    this.stored = stored;
    this.orientation = orientation;
  }

  static PixelSource open(byte[] file) {
    Format format = Format.of(file);
    try (Decoder decoder = new Decoder(format, file)) {
      Area stored = decoder.bounds();
      Orientation orientation = decoder.orientation();
      if (stored.pixels() > SMALL) {
        return new PictureFile(format, file, stored, orientation);
      }
      Pixels whole = DecodeLimiter.SHARED.spend(decoder.cost(stored.pixels()), decoder::readAll);
      return PixelSource.of(orientation.upright(whole));
    }
  }

  @Override
  public Area bounds() {
    return orientation.uprightBounds(stored);
  }

  @Override
  public Pixels read(Area upright, int maxSide) {
    Area area = orientation.toStored(upright, stored);
    try (Decoder decoder = new Decoder(format, file)) {
      return orientation.upright(
          format.decodesInPart()
              ? readPart(decoder, area, maxSide)
              : DecodeLimiter.SHARED.spend(
                  decoder.cost(stored.pixels()),
                  () -> Resampler.shrink(decoder.readAll(), area, maxSide)));
    }
  }

  private Pixels readPart(Decoder decoder, Area area, int maxSide) {
    int width = Resampler.fit(area.width(), area, maxSide);
    int height = Resampler.fit(area.height(), area, maxSide);
    int stepX = step(area, area.width() / width);
    int stepY = step(area, area.height() / height);
    // The decoders also hold a few whole rows, which matters in a very wide picture.
    long pixels = area.pixels() / stepX / stepY + 4L * stored.width();
    return DecodeLimiter.SHARED.spend(
        decoder.cost(pixels),
        () -> {
          Pixels part = decoder.read(area, stepX, stepY);
          return Resampler.resize(part, new Area(0, 0, part.width(), part.height()), width, height);
        });
  }

  /** An odd step meets every phase of dither and sensor patterns, which repeat in powers of 2. */
  private static int step(Area area, int most) {
    int step = Math.clamp(area.longerSide() / DECODED_SIDE, 1, most);
    return (step - 1) | 1;
  }
}
