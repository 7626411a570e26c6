package dev.eigendex.simd;

import java.lang.System.Logger.Level;
import java.util.Optional;
import org.apache.lucene.util.Constants;

/** Decides once whether the Vector API kernels can run. */
final class Simd {
  static final boolean AVAILABLE = detect();

  /**
   * Whether those that need a fused multiply-add can, which is emulated very slowly where there is
   * no such instruction. Every 64-bit ARM has it, though Lucene does not always call it fast.
   */
  static final boolean FUSED =
      AVAILABLE && (Constants.HAS_FAST_VECTOR_FMA || Constants.OS_ARCH.equals("aarch64"));

  private Simd() {}

  private static boolean detect() {
    Optional<Module> vectors = ModuleLayer.boot().findModule("jdk.incubator.vector");
    if (vectors.isPresent()) {
      // A "requires" would make javac warn of an incubating module in every user's build.
      Simd.class.getModule().addReads(vectors.get());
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
