package dev.eigendex.image;

import com.twelvemonkeys.imageio.plugins.bmp.BMPImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.jpeg.JPEGImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;

/**
 * The ImageIO plug-in for each format. They are named here because ImageIO finds only those in the
 * service files that its first caller could see, and a merged jar keeps just one of these files.
 */
final class Plugins {
  /** Making a provider costs more than decoding a small picture. */
  private static final Map<Format, ImageReaderSpi> PROVIDERS = new ConcurrentHashMap<>();

  static {
    // This plug-in gets the JDK's decoder when it is registered, and the TIFF plug-in looks it up.
    IIORegistry registry = IIORegistry.getDefaultInstance();
    if (registry.getServiceProviderByClass(JPEGImageReaderSpi.class) == null) {
      registry.registerServiceProvider(new JPEGImageReaderSpi());
    }
  }

  private Plugins() {}

  static ImageReader newReader(Format format, byte[] file) throws IOException {
    return format == Format.NETPBM
        ? new NetpbmReader(file)
        : PROVIDERS.computeIfAbsent(format, Plugins::provider).createReaderInstance();
  }

  private static ImageReaderSpi provider(Format format) {
    return switch (format) {
      case JPEG ->
          IIORegistry.getDefaultInstance().getServiceProviderByClass(JPEGImageReaderSpi.class);
      case BMP -> new BMPImageReaderSpi();
      case TIFF -> new TIFFImageReaderSpi();
      case WEBP -> new WebPImageReaderSpi();
      default ->
          Objects.requireNonNull(
              ImageIO.getImageReadersByFormatName(format.name()).next().getOriginatingProvider());
    };
  }
}
