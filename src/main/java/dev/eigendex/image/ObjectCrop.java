package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import java.util.List;

final class ObjectCrop {
  private static final int OVERVIEW_SIDE = 512;
  private static final double SPAN = 15 / 16.0;

  static Master find(Picture picture, int maxSide) {
    Patch overview = Patch.of(picture, picture.bounds(), OVERVIEW_SIDE);
    Scene scene = new Scene(overview, Background.of(overview).orElseThrow(() -> noObject("the background is not plain")));
    if (scene.objects().isEmpty()) throw noObject("nothing stands out from the background");
    Blob o = scene.objects().getFirst();
    return new Master(centred(scene.cutOut(o, Patch.of(picture, scene.box(o), (int) (maxSide * SPAN)))), List.of(), scene.box(o).toBox());
  }
  static Pixels cut(Picture picture, Area box, int maxSide) { return centred(picture.read(box, (int) (maxSide * SPAN))); }
  private static Pixels centred(Pixels object) {
    int side = (int) Math.ceil(Math.max(object.width(), object.height()) / SPAN);
    int channels = object.channels();
    int stride = object.width() * channels;
    int corner = (side - object.height()) / 2 * side + (side - object.width()) / 2;
    byte[] square = new byte[side * side * channels];
    for (int y = 0; y < object.height(); y++) {
      System.arraycopy(
          object.samples(), y * stride, square, (corner + y * side) * channels, stride);
    }
    return new Pixels(side, side, channels, square);
  }

  private static EigendexException noObject(String why) {
    return new EigendexException(Reason.NO_SUBJECT, "found no object: " + why);
  }
}
