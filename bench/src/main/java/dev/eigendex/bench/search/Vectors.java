package dev.eigendex.bench.search;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file of vectors: their number, their length and their floats. */
final class Vectors {
  private Vectors() {}

  /** The file appears whole or not at all. */
  static void write(Path file, float[][] vectors) throws IOException {
    Path draft = file.resolveSibling("draft");
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      out.writeInt(vectors.length);
      out.writeInt(vectors[0].length);
      ByteBuffer row = ByteBuffer.allocate(Float.BYTES * vectors[0].length);
      for (float[] vector : vectors) {
        row.asFloatBuffer().put(vector);
        out.write(row.array());
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static float[][] read(Path file) throws IOException {
    try (var in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 20))) {
      float[][] vectors = new float[in.readInt()][in.readInt()];
      ByteBuffer row = ByteBuffer.allocate(Float.BYTES * vectors[0].length);
      for (float[] vector : vectors) {
        in.readFully(row.array());
        row.asFloatBuffer().get(vector);
      }
      return vectors;
    }
  }
}
