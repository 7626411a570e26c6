package dev.eigendex.bench.wide;

import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.bench.PublicSets;
import dev.eigendex.cli.demo.Toy;
import dev.eigendex.client.Images;
import dev.eigendex.image.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Searches of small galleries, whose cost lies in reading and cropping the query. */
record PictureRows(Site site) {
  private static final Settings TINY =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(8, 8);
  private static final int BULK = 4000;

  /** A search that leaves nearly all its time to the way in. */
  Row lightest() throws IOException {
    create("tiny", TINY, toys());
    return search(
        "Search, 16x16", "tiny", Scenes.photograph(site.folder.resolve("tiny.png"), 16, 16));
  }

  /** Likewise with a large request. */
  Row bulkiest() throws IOException {
    return search("", "tiny", Scenes.photograph(site.folder.resolve("large.bmp"), 640, 480));
  }

  /** Likewise for enrolling in bulk. The gallery is new each time, so nothing is projected. */
  Row bulk() throws IOException {
    Path folder = Files.createDirectory(site.folder.resolve("bulk"));
    Random random = new Random(1);
    List<Path> files = new ArrayList<>();
    for (int i = 0; i < BULK; i++) {
      byte[] samples = new byte[16 * 16];
      random.nextBytes(samples);
      files.add(
          Files.write(folder.resolve(i + ".png"), Png.encode(new Pixels(16, 16, 1, samples))));
    }
    Row.Call decode =
        _ -> {
          for (Path file : files) {
            ImageIO.read(file.toFile());
          }
        };
    return new Row("Enroll 4,000 of 16x16", new Row.Floor("decode", decode))
        .after(n -> site.galleries.create("bulk" + n, TINY))
        .library(
            n ->
                site.galleries
                    .get("bulk" + n)
                    .enroll(
                        files.stream().map(file -> Enrollment.of(null, Image.read(file))).toList()))
        .grpc(
            n ->
                site.client
                    .gallery("bulk" + n)
                    .enrollAll(
                        files,
                        file ->
                            dev.eigendex.v1.Enrollment.newBuilder()
                                .setImage(Images.read(file))
                                .build(),
                        (_, _) -> {}))
        .sdks(site, n -> new Sdk.Call("bulk" + n, "enroll_all", List.of("bulk"), Map.of()))
        .command(n -> site.command("enroll bulk --features pixels --frame 8x8 --gallery bulk" + n));
  }

  List<Row> rows() throws IOException {
    List<Enrollment> faces = PublicSets.read("orl/s1");
    create("whole", Settings.DEFAULTS, toys());
    create("objects", Settings.DEFAULTS.withCrop(Settings.Crop.OBJECT), toys());
    create("faces", Settings.DEFAULTS.withCrop(Settings.Crop.FACE), faces);

    List<Row> rows = new ArrayList<>();
    for (String format : List.of("jpeg", "png", "gif", "bmp", "tiff", "ppm")) {
      Path file = Scenes.photograph(site.folder.resolve("toy." + format), 640, 480);
      rows.add(search(format.toUpperCase(Locale.ROOT) + ", 640x480", "whole", file));
    }
    Enrollment rose = PublicSets.read("formats/webp-go/yellow_rose.lossy.webp").getFirst();
    Path photo = Scenes.photograph(site.folder.resolve("photo.jpeg"), 4000, 3000);
    rows.add(search("WebP, 400x301", "whole", save("rose.webp", rose)));
    rows.add(search("JPEG, 12 megapixels", "whole", photo));
    rows.add(search("Object crop, 640x480", "objects", site.folder.resolve("toy.jpeg")));
    rows.add(search("Object crop, 12 megapixels", "objects", photo));
    rows.add(search("Face crop, 92x112", "faces", save("face.pgm", faces.getFirst())));
    return rows;
  }

  private static List<Enrollment> toys() {
    return Stream.of(Toy.values())
        .map(toy -> Enrollment.of(toy.label(), toy.photograph(0)))
        .toList();
  }

  private void create(String name, Settings settings, List<Enrollment> pictures)
      throws IOException {
    var gallery = site.galleries.create(name, settings);
    gallery.enroll(pictures).forEach(Outcome::get);
    var _ = gallery.learn().await();
    site.copyForCommand(name);
  }

  private Path save(String name, Enrollment picture) throws IOException {
    return Files.write(site.folder.resolve(name), ((Image.Encoded) picture.image()).bytes());
  }

  private Row search(String name, String gallery, Path file) {
    return new Row(name, new Row.Floor("decode", _ -> ImageIO.read(file.toFile())))
        .library(_ -> site.galleries.get(gallery).search(Image.read(file), 5))
        .grpc(_ -> site.client.gallery(gallery).search(Images.read(file), 5))
        .json(
            _ ->
                site.post(
                    "/v1/galleries/" + gallery + "/search",
                    "{\"options\": {\"top\": 5}, \"image\": {\"file\": \""
                        + Base64.getEncoder().encodeToString(Files.readAllBytes(file))
                        + "\"}}"))
        .sdks(
            site, _ -> new Sdk.Call(gallery, "search", List.of(file.toString()), Map.of("top", 5)))
        .command(_ -> site.command("search " + file.getFileName() + " --gallery " + gallery));
  }
}
