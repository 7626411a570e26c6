package dev.eigendex.simd;

import java.lang.System.Logger.Level;

/** Decides once whether the Vector API kernels can run. */
final class Simd {
  static final boolean AVAILABLE = detect();

  private Simd() {}

  private static boolean detect() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      return true;
    }
    System.getLogger("dev.eigendex")
        .log(
            Level.WARNING,
            "Eigendex is running without SIMD, so it is several times slower. Start the JVM with"
                + " --add-modules jdk.incubator.vector");
    return false;
  }
}
