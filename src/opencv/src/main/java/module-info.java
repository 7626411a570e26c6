/** Lets Eigendex find faces. It has no API of its own. */
module dev.eigendex.opencv {
  requires dev.eigendex;
  requires org.bytedeco.opencv;

  provides dev.eigendex.image.HaarDetector with
      dev.eigendex.opencv.OpenCvDetector;
}
