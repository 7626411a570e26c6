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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * The training run for the JVM's AOT and CDS caches: the common commands, once each, in the scratch
 * folder that it is given.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** After the folder comes the command line of a second JVM, in which {@link Brief} is run. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of(arguments[0]);
    for (Toy toy : new Toy[] {Toy.BOAT, Toy.CHAIR}) {
      Path labelled = Files.createDirectory(folder.resolve(toy.label()));
      Path png = Files.write(labelled.resolve("front.png"), Png.encode(toy.photograph(0)));
      ImageIO.write(ImageIO.read(png.toFile()), "jpeg", labelled.resolve("front.jpg").toFile());
    }
    run("enroll", folder, "--data", folder.resolve("data"));
    Galleries served = Galleries.open(folder.resolve("served"));
    try (var server = EigendexServer.start(served, ServerOptions.loopback(0))) {
      run("enroll", folder, "--server", server.address());
      run("search", folder, "--server", server.address(), "--json");
      List<String> brief = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
      brief.addAll(List.of(Brief.class.getName(), folder.toString(), server.address()));
      new ProcessBuilder(brief).inheritIO().start().waitFor();
    }
  }

  /** The commands that the launcher runs without SIMD. */
  public static final class Brief {
    private Brief() {}

    public static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      Path picture = folder.resolve(Toy.BOAT.label(), "front.png");
      run("search", "--help");
      for (String place : List.of("--data=" + folder.resolve("data"), "--server=" + arguments[1])) {
        run("search", picture, picture.resolveSibling("front.jpg"), place);
        run("search", picture, "--by=label", "--json", place);
        run("verify", picture, "--label", Toy.BOAT.label(), place);
        run("list", place);
        run("status", place);
        run("backup", folder.resolve("backup"), place);
        run("relabel", Toy.CHAIR.label(), "other", place);
        run("delete", "--label=other", place);
      }
    }
  }

  private static void run(Object... command) {
    new Main(Writer.nullWriter(), Writer.nullWriter(), Map.of(), () -> false)
        .run(Stream.of(command).map(Object::toString).toArray(String[]::new));
  }
}
