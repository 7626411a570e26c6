package dev.eigendex.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.store.Records;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * Default ids. Changing how they derive would make every repeated import add its pictures again.
 */
final class Ids {
  private static final int BYTES = 12;

  private Ids() {}

  static String derive(Enrollment item) {
    MessageDigest hash = Records.sha256();
    String label = item.label() == null ? "" : item.label();
    hash.update((label.length() + ":" + label).getBytes(UTF_8));
    add(hash, item.image());
    return HexFormat.of().formatHex(hash.digest(), 0, BYTES);
  }

  private static void add(MessageDigest hash, Image image) {
    switch (image) {
      case Image.Encoded(byte[] bytes) -> hash.update(bytes);
      case Pixels(int width, int height, int _, byte[] samples) -> {
        add(hash, width, height);
        hash.update(samples);
      }
      case Image.Located(Image picture, Region region) -> {
        switch (region) {
          case Region.Box box -> add(hash, box.x(), box.y(), box.width(), box.height());
          case Region.Eyes eyes ->
              add(hash, eyes.leftX(), eyes.leftY(), eyes.rightX(), eyes.rightY());
        }
        add(hash, picture);
      }
    }
  }

  private static void add(MessageDigest hash, double... numbers) {
    for (double number : numbers) {
      hash.update(ByteBuffer.allocate(Double.BYTES).putDouble(number).array());
    }
  }
}
