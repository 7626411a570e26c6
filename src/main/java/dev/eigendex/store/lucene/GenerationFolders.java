package dev.eigendex.store.lucene;

import java.io.IOException;
import org.apache.lucene.store.Directory;

/** Where a gallery keeps its generations, each in a folder of its own. */
public interface GenerationFolders {
  /** Creates the folder if there is none. The caller closes it. */
  Directory open(long generation) throws IOException;

  void deleteAllBut(long generation) throws IOException;
}
