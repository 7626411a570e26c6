package dev.eigendex.bench.wide;

import com.google.gson.Gson;
import dev.eigendex.bench.Folders;
import dev.eigendex.bench.Missing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Python or Node SDK in a process of its own, which times the calls it is told to make. */
final class Sdk implements AutoCloseable {
  /**
   * A call as Python spells it. Paths are relative to the site's folder.
   *
   * @param gallery empty for a method of the client
   */
  record Call(String gallery, String method, List<?> arguments, Map<String, ?> options) {}

  private static final Gson JSON = new Gson();

  private final String language;
  private final Process process;

  Sdk(String language, String address, Path folder) throws IOException {
    this.language = language;
    Path start = Folders.launcher().resolveSibling("bench/sdks/start");
    process =
        new ProcessBuilder(start.toString(), language, address)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.inputReader().readLine() == null) {
      throw new Missing("the " + language + " SDK did not start. It needs micromamba and Node.");
    }
  }

  double millis(Call call) throws IOException {
    String line = JSON.toJson(List.of(call.gallery, call.method, call.arguments, call.options));
    process.outputWriter().append(line).append('\n').flush();
    String reply = process.inputReader().readLine();
    if (reply == null) {
      throw new IOException("the " + language + " SDK failed at " + line);
    }
    return Double.parseDouble(reply);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
