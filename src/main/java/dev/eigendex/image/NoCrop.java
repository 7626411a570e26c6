package dev.eigendex.image;

import java.util.List;

/** Takes the whole picture, or the whole box, for the subject. */
record NoCrop(PixelSource picture, int maxSide) implements Cropper {
  @Override
  public Master largest() {
    return inBox(picture.bounds());
  }

  @Override
  public Master inBox(Area box) {
    return new Master(picture.read(box, maxSide), box);
  }

  @Override
  public List<Master> all(Area where) {
    return List.of(inBox(where));
  }
}
