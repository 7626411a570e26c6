package dev.eigendex;

import dev.eigendex.EigendexException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A picture to enroll or search for: a file's bytes, or raw {@link Pixels}. A file is decoded when
 * a gallery uses it, at no more resolution than that gallery needs. Arrays are not copied.
 */
public sealed interface Image permits Image.Encoded, Image.Located, Pixels {
  /** A picture whose subject the caller has found, so that the gallery need not look for it. */
  record Located(Image picture, Region region) implements Image {
    public Located {
      Arguments.require(
          !(picture instanceof Located), "a picture must have one region", "given two");
    }
  }

  default Image at(Region region) {
    return new Located(this, region);
  }

  /** The bytes of a picture file, whose format is known by content. */
  record Encoded(byte[] bytes) implements Image {
    public Encoded {
      Limits.require(bytes.length, Limits.IMAGE_BYTES, "bytes in an image");
    }
  }

  static Image of(byte[] fileBytes) {
    return new Encoded(fileBytes);
  }

  static Image read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      Limits.require(Files.size(file), Limits.IMAGE_BYTES, "bytes in an image");
      return of(in.readNBytes(Limits.IMAGE_BYTES + 1));
    } catch (IOException e) {
      String cause =
          switch (e) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            default -> e.getMessage();
          };
      throw new EigendexException(Reason.UNREADABLE_IMAGE, "cannot read " + file + ": " + cause, e);
    }
  }
}
