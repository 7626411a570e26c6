package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.util.Comparator;
import java.util.List;

/** Finds faces, and warps each to head format. */
record FaceCrop(PixelSource picture, int maxSide) implements Cropper {
  @Override
  public Master largest() {
    List<HeadPose> faces = faces(picture.bounds());
    if (!faces.isEmpty()) {
      return aligned(faces.getFirst()).largestOf(faces.size(), "faces");
    }
    if (HeadPose.fitsHeadFormat(picture.bounds(), maxSide)) {
      // An exported master is cut so close that the detector misses a few.
      return asItIs(picture.bounds())
          .noting("found no face, and took the picture as a master, since it has the size of one");
    }
    throw new EigendexException(
        Reason.NO_SUBJECT, "found no face that looks at the camera; give its eyes or its box");
  }

  @Override
  public Master inBox(Area box) {
    try {
      return faces(box).stream()
          .max(Comparator.comparingDouble(face -> face.box().overlap(box)))
          .map(this::aligned)
          .orElseGet(() -> asItIs(box));
    } catch (EigendexException e) {
      if (e.reason() == Reason.MISSING_DEPENDENCY || e.reason() == Reason.STORAGE_FAILURE) {
        // OpenCV is absent or cannot be unpacked, and a box needs no native code.
        return asItIs(box);
      }
      throw e;
    }
  }

  @Override
  public List<Master> all(Area where) {
    List<HeadPose> faces = faces(where);
    Masters.requireFew(faces, "faces");
    var held = new FaceCrop(picture.heldFor(faces.size()), maxSide);
    return faces.stream()
        .map(face -> FaceFinder.withEyes(held.picture, face))
        .sorted(Comparator.comparingDouble(HeadPose::apart).reversed())
        .map(held::master)
        .toList();
  }

  Master master(HeadPose head) {
    return new Master(head.inHeadFormat(picture, maxSide), head.box().within(picture.bounds()));
  }

  private Master aligned(HeadPose face) {
    return master(FaceFinder.withEyes(picture, face));
  }

  private Master asItIs(Area box) {
    return new NoCrop(picture, maxSide).inBox(box);
  }

  /** The faces that are centred in an area and not far larger. The detector needs a margin. */
  private List<HeadPose> faces(Area where) {
    return FaceFinder.faces(picture.within(where.grown(where.longerSide() / 3))).stream()
        .filter(face -> where.equals(picture.bounds()) || isIn(where, face))
        .toList();
  }

  private static boolean isIn(Area where, HeadPose face) {
    return where.overlaps(Area.square(face.centre().x(), face.centre().y(), 1))
        && face.apart() < where.longerSide();
  }
}
