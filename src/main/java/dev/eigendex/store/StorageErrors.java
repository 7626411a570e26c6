package dev.eigendex.store;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOSupplier;

/** Turns what Lucene and the file system throw into errors that name the cause. */
public final class StorageErrors {
  /** Java reports a full disk only in the operating system's words. */
  private static final Pattern FULL =
      Pattern.compile(
          "no space left|quota exceeded|not enough space|disk full", Pattern.CASE_INSENSITIVE);

  private StorageErrors() {}

  public static <T> T translating(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException | UncheckedIOException | AlreadyClosedException e) {
      throw translate(e);
    }
  }

  public static void run(IORunnable work) {
    var _ =
        translating(
            () -> {
              work.run();
              return true;
            });
  }

  public static EigendexException translate(Throwable error) {
    Throwable root = error;
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      root = cause;
      if (cause instanceof EigendexException ours) {
        return ours;
      }
      if (cause instanceof CorruptIndexException || cause instanceof EOFException) {
        return damaged(String.valueOf(cause.getMessage()), error);
      }
      if (FULL.matcher(String.valueOf(cause.getMessage())).find()) {
        return new EigendexException(
            Reason.DISK_FULL, "the disk is full; make room and try again", error);
      }
    }
    if (root instanceof AlreadyClosedException) {
      return closed();
    }
    String cause =
        switch (root) {
          case AccessDeniedException _ -> "permission denied for " + root.getMessage();
          case NoSuchFileException _ -> root.getMessage() + " is missing";
          case FileAlreadyExistsException _ -> "the file " + root.getMessage() + " is in the way";
          default -> root.getMessage();
        };
    return new EigendexException(Reason.STORAGE_FAILURE, "storage failed: " + cause, error);
  }

  public static EigendexException damaged(String what, Throwable cause) {
    return new EigendexException(
        Reason.DAMAGED_DATA, "the gallery's stored data is damaged: " + what, cause);
  }

  public static EigendexException newerFormat(String what, int version, int newestKnown) {
    return new EigendexException(
        Reason.NEWER_FORMAT,
        "%s is in format %d, and this release reads up to %d; upgrade Eigendex"
            .formatted(what, version, newestKnown));
  }

  public static EigendexException galleryExists(String name) {
    return new EigendexException(Reason.GALLERY_EXISTS, "the gallery " + name + " already exists");
  }

  public static EigendexException noGallery(String name) {
    return new EigendexException(Reason.GALLERY_NOT_FOUND, "there is no gallery named " + name);
  }

  public static EigendexException closed() {
    return new EigendexException(Reason.CLOSED, "the gallery is closed");
  }
}
