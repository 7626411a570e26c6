package dev.eigendex.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A script of {@code bench/peers} that stays alive between turns. It prints its name once it is
 * ready, then works and prints a line for each line it reads.
 */
public final class PythonPeer implements AutoCloseable {
  /** The threads that a peer and the product each get. */
  public static final int THREADS = 2;

  private final Process process;
  private final String name;

  /** Starts a script, which needs the conda-forge package {@code needs}. */
  public PythonPeer(String script, String needs, Object... arguments) throws IOException {
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    List<String> command =
        new ArrayList<>(List.of(python, Folders.peers().resolve(script).toString()));
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("OMP_NUM_THREADS", Integer.toString(THREADS));
    // Idle OpenMP and OpenBLAS threads spin by default, which costs FAISS a third of its speed.
    builder.environment().put("OMP_WAIT_POLICY", "passive");
    builder.environment().put("OPENBLAS_THREAD_TIMEOUT", "4");
    Missing missing =
        new Missing(
            "%s could not run %s. Run 'micromamba create -p DIR -c conda-forge %s', and set PYTHON to DIR/bin/python."
                .formatted(python, script, needs));
    try {
      process = builder.start();
    } catch (IOException _) {
      throw missing;
    }
    String greeting = process.inputReader().readLine();
    if (greeting == null) {
      throw missing;
    }
    name = greeting;
  }

  /** Writes vectors for a script to read, as little-endian floats. */
  public static Path save(String suite, String file, float[][] vectors) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vectors.length * vectors[0].length);
    FloatBuffer floats = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    List.of(vectors).forEach(floats::put);
    return Files.write(Folders.cache(suite).resolve(file), bytes.array());
  }

  public String name() {
    return name;
  }

  /** Has the script work once, and returns its line. */
  public String turn() {
    try {
      process.outputWriter().append('\n').flush();
      String reply = process.inputReader().readLine();
      if (reply == null) {
        throw new IOException(name + " has stopped");
      }
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
  }
}
