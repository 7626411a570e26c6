package dev.eigendex.store.lucene;

import dev.eigendex.store.Blueprint;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.Stores;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/**
 * The folders of a data directory (see docs/storage.md). A gallery appears and disappears by one
 * rename, so a crash never leaves half of one.
 */
public final class GalleryFolders implements Stores {
  private static final int VERSION = 1;
  private static final String FORMAT = "format";
  private static final String ENTRIES = "entries";
  private static final String PROJECTIONS = "projections";
  private static final String SCRATCH = ".scratch-";
  private static final String REPLACED = ".replaced-";

  private final Path galleries;
  private final DirectoryLock lock;

  public GalleryFolders(Path root) throws IOException {
    galleries = root.toAbsolutePath().resolve("galleries");
    createDurably(galleries);
    lock = new DirectoryLock(root);
    try {
      recover();
    } catch (IOException e) {
      IOUtils.closeWhileHandlingException(lock);
      throw e;
    }
  }

  private static void createDurably(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      createDurably(parent);
      Files.createDirectories(folder, ownerOnly(folder));
      IOUtils.fsync(parent, true);
    }
  }

  private static FileAttribute<?>[] ownerOnly(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        }
        : new FileAttribute<?>[0];
  }

  /** Finishes or undoes what a crash interrupted. */
  private void recover() throws IOException {
    for (String name : names()) {
      if (name.startsWith(REPLACED) && !exists(name.substring(REPLACED.length()))) {
        rename(name, name.substring(REPLACED.length()));
      } else if (name.startsWith(REPLACED) || name.startsWith(SCRATCH)) {
        delete(name);
      }
    }
  }

  @Override
  public void describeHolder(String description) {
    lock.describe(description);
  }

  /** The names of all folders, including those that are no gallery's. */
  @Override
  public List<String> names() throws IOException {
    try (Stream<Path> children = Files.list(galleries)) {
      return children
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .toList();
    }
  }

  @Override
  public boolean exists(String name) {
    return Files.exists(galleries.resolve(name));
  }

  @Override
  public Store open(String name) throws IOException {
    int version;
    try {
      version = Integer.parseInt(Files.readString(galleries.resolve(name, FORMAT)).strip());
    } catch (NoSuchFileException | CharacterCodingException | NumberFormatException e) {
      throw StorageErrors.damaged("its format file is missing or unreadable", e);
    }
    if (version > VERSION) {
      throw StorageErrors.newerFormat("the gallery " + name, version, VERSION);
    }
    return LuceneStore.open(
        directory(name, ENTRIES), new Generations(galleries.resolve(name, PROJECTIONS)));
  }

  @Override
  public void delete(String name) throws IOException {
    deleteReplaced(name);
    String scratch = SCRATCH + UUID.randomUUID();
    rename(name, scratch);
    IOUtils.rm(galleries.resolve(scratch));
  }

  /** What a failed replacement left would otherwise come back at the next start. */
  private void deleteReplaced(String name) throws IOException {
    if (exists(REPLACED + name)) {
      delete(REPLACED + name);
    }
  }

  @Override
  public Staged stage(String name, Blueprint blueprint) throws IOException {
    Scratch staged = new Scratch(name);
    try {
      Path folder = Files.createDirectory(galleries.resolve(staged.name), ownerOnly(galleries));
      IOUtils.fsync(Files.writeString(folder.resolve(FORMAT), VERSION + "\n"), false);
      Files.createDirectory(folder.resolve(PROJECTIONS));
      try (Directory entries = directory(staged.name, ENTRIES)) {
        LuceneStore.create(entries, blueprint);
      }
      IOUtils.fsync(folder, true);
      return staged;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(staged);
      throw e;
    }
  }

  private final class Scratch implements Staged {
    private final String name = SCRATCH + UUID.randomUUID();
    private final String target;

    Scratch(String target) {
      this.target = target;
    }

    @Override
    public Store open() throws IOException {
      return GalleryFolders.this.open(name);
    }

    @Override
    public void publish(boolean replace) throws IOException {
      if (!replace || !exists(target)) {
        rename(name, target);
        return;
      }
      deleteReplaced(target);
      rename(target, REPLACED + target);
      try {
        rename(name, target);
      } finally {
        if (exists(target)) {
          delete(REPLACED + target);
        } else {
          rename(REPLACED + target, target);
        }
      }
    }

    @Override
    public void close() throws IOException {
      IOUtils.rm(galleries.resolve(name));
    }
  }

  private record Generations(Path projections) implements GenerationFolders {
    @Override
    public Directory open(long generation) throws IOException {
      createDurably(folder(generation));
      return FSDirectory.open(folder(generation), NoLockFactory.INSTANCE);
    }

    /** Also deletes the files that earlier releases kept beside the folders. */
    @Override
    public void deleteAllBut(long generation) throws IOException {
      createDurably(projections);
      try (Stream<Path> all = Files.list(projections)) {
        IOUtils.rm(all.filter(path -> !path.equals(folder(generation))).toArray(Path[]::new));
      }
    }

    private Path folder(long generation) {
      return projections.resolve(Long.toString(generation));
    }
  }

  /** The lock on the data directory stands for Lucene's own. */
  private Directory directory(String gallery, String index) throws IOException {
    return FSDirectory.open(galleries.resolve(gallery, index), NoLockFactory.INSTANCE);
  }

  private void rename(String from, String to) throws IOException {
    Files.move(galleries.resolve(from), galleries.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    IOUtils.fsync(galleries, true);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
