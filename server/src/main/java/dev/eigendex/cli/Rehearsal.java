package dev.eigendex.cli;

import dev.eigendex.Galleries;
import dev.eigendex.cli.demo.Toy;
import dev.eigendex.image.Png;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Goes through the common commands once, in the scratch folder it is given. The JVM archives the
 * classes that this loads, and later runs start from the archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Path data = folder.resolve("data");
    for (Toy toy : new Toy[] {Toy.BOAT, Toy.CHAIR}) {
      Path labelled = Files.createDirectory(folder.resolve(toy.label()));
      Files.write(labelled.resolve("front.png"), Png.encode(toy.photograph(0)));
    }
    run("enroll", folder.toString(), "--data", data.toString());
    run("search", folder.toString(), "--data", data.toString(), "--json");
    try (var server = EigendexServer.start(Galleries.open(data), ServerOptions.loopback(0))) {
      run("search", folder.toString(), "--server", server.address());
    }
  }

  private static void run(String... command) {
    new Main(Writer.nullWriter(), Writer.nullWriter(), Map.of(), () -> false).run(command);
  }
}
