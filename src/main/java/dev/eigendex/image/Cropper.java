package dev.eigendex.image;

import java.util.List;

/** One kind of crop, applied to one picture. */
interface Cropper {
  Master largest();

  /** The subject that best fills a box, or else the box as it is. */
  Master inBox(Area box);

  /** Every subject in an area, largest first. */
  List<Master> all(Area where);
}
