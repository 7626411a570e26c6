package dev.eigendex.opencv;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import dev.eigendex.Region.Box;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_highgui;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Rect;
import org.bytedeco.opencv.opencv_core.RectVector;
import org.bytedeco.opencv.opencv_core.Size;
import org.bytedeco.opencv.opencv_objdetect.CascadeClassifier;

/** The classifiers of one Haar cascade. Loading this class loads OpenCV's native code. */
final class CascadePool {
  static {
    doWithoutGtk();
  }

  private final String name;

  /** A classifier serves one thread at a time, and is slow to load. */
  private final Queue<CascadeClassifier> idle = new ConcurrentLinkedQueue<>();

  CascadePool(String name) {
    this.name = name;
  }

  List<Box> detect(Pixels grey, int leastSide, int mostSide, double ratio) {
    CascadeClassifier classifier = idle.poll();
    if (classifier == null) {
      classifier = load();
    }
    try (Mat image = new Mat(grey.height(), grey.width(), opencv_core.CV_8UC1);
        RectVector found = new RectVector();
        Size least = new Size(leastSide, leastSide);
        Size most = new Size(mostSide, mostSide)) {
      image.data().put(grey.samples());
      classifier.detectMultiScale(image, found, ratio, 0, 0, least, most);
      List<Box> hits = new ArrayList<>();
      for (Rect hit : found.get()) {
        hits.add(new Box(hit.x(), hit.y(), hit.width(), hit.height()));
      }
      // OpenCV's threads report in any order, and sums must not depend on it.
      hits.sort(
          Comparator.comparingInt(Box::width).thenComparingInt(Box::y).thenComparingInt(Box::x));
      return hits;
    } finally {
      idle.add(classifier);
    }
  }

  /**
   * JavaCPP loads OpenCV's window module along with the detectors, and on Linux that fails without
   * GTK 2, which servers lack. There the module is useless anyway, so it is initialised empty.
   */
  private static void doWithoutGtk() {
    String loading = "org.bytedeco.javacpp.loadLibraries";
    if (!Loader.getPlatform().startsWith("linux") || System.getProperty(loading) != null) {
      return;
    }
    try {
      SymbolLookup.libraryLookup("libgtk-x11-2.0.so.0", Arena.global());
    } catch (IllegalArgumentException absent) {
      System.setProperty(loading, "false");
      try {
        new opencv_highgui();
      } finally {
        System.clearProperty(loading);
      }
    }
  }

  private CascadeClassifier load() {
    String resource =
        "/org/bytedeco/opencv/%s/share/opencv4/haarcascades/haarcascade_%s.xml"
            .formatted(Loader.getPlatform(), name);
    try {
      File file = Loader.cacheResource(CascadePool.class, resource);
      if (file == null) {
        throw new UnsatisfiedLinkError("no " + resource + " on the class path");
      }
      return new CascadeClassifier(file.getPath());
    } catch (IOException e) {
      throw new EigendexException(
          Reason.STORAGE_FAILURE, "cannot unpack OpenCV: " + e.getMessage(), e);
    }
  }
}
