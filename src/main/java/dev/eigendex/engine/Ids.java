package dev.eigendex.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Labels;
import dev.eigendex.Pixels;
import dev.eigendex.Region;
import dev.eigendex.store.Put;
import dev.eigendex.store.Records;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Default ids. Changing how they derive would make every repeated import add its pictures again.
 */
final class Ids {
  private static final int BYTES = 12;

  private Ids() {}

  static Put.DerivedIds derive(Enrollment item) {
    String given = item.label();
    List<String> labelled = new ArrayList<>(1);
    if (given != null) {
      spellings(given).forEach(label -> labelled.add(derive(label, item.image())));
    }
    return new Put.DerivedIds(labelled, derive("", item.image()));
  }

  /** Format 1 holds ids that were derived from labels as they were spelled. */
  private static Set<String> spellings(String given) {
    String normal = Labels.require(given);
    Set<String> spellings = new LinkedHashSet<>(List.of(normal, given));
    if (normal.chars().anyMatch(c -> c > Byte.MAX_VALUE)) {
      spellings.add(Normalizer.normalize(normal, Normalizer.Form.NFD));
    }
    return spellings;
  }

  private static String derive(String label, Image image) {
    MessageDigest hash = Records.sha256();
    hash.update((label.length() + ":" + label).getBytes(UTF_8));
    add(hash, image);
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
