/** Recognises images by appearance. Start from {@link dev.eigendex.Gallery}. */
@SuppressWarnings("module") // The modules that the internals are exported to are built later.
module dev.eigendex {
  requires com.drew.metadata;
  requires com.twelvemonkeys.imageio.bmp;
  requires com.twelvemonkeys.imageio.core;
  requires com.twelvemonkeys.imageio.jpeg;
  requires com.twelvemonkeys.imageio.metadata;
  requires com.twelvemonkeys.imageio.tiff;
  requires com.twelvemonkeys.imageio.webp;
  requires ejml.core;
  requires ejml.ddense;
  requires java.desktop;
  requires org.apache.lucene.core;
  requires xmpcore;
  requires static transitive org.jspecify;

  exports dev.eigendex;

  // Internals, which may change in any release.
  exports dev.eigendex.eigenspace to
      dev.eigendex.opensearch;
  exports dev.eigendex.engine to
      dev.eigendex.opensearch;
  exports dev.eigendex.eval to
      dev.eigendex.server;
  exports dev.eigendex.image to
      dev.eigendex.opencv,
      dev.eigendex.server;
  exports dev.eigendex.index to
      dev.eigendex.opensearch;
  exports dev.eigendex.index.recall to
      dev.eigendex.opensearch;
  exports dev.eigendex.model to
      dev.eigendex.opensearch;
  exports dev.eigendex.store to
      dev.eigendex.opensearch;

  uses dev.eigendex.image.HaarDetector;
}
