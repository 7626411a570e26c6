package dev.eigendex.store.lucene;

import com.carrotsearch.randomizedtesting.annotations.Seed;
import com.carrotsearch.randomizedtesting.annotations.ThreadLeakScope;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Limits;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.model.Model;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Edit;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Put;
import dev.eigendex.store.Rebuild;
import dev.eigendex.store.RebuildSession;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.Store;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.tests.store.MockDirectoryWrapper;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

/** Acknowledged writes last, and a failed one is whole or absent, whatever the disk does. */
@Seed("E16E")
@ThreadLeakScope(ThreadLeakScope.Scope.NONE)
@LuceneTestCase.SuppressSysoutChecks(bugUrl = "the store logs the failures made here")
public class FaultyDiskTest extends LuceneTestCase {
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(6, 6);
  private static final int ROUNDS = Integer.getInteger("rounds", 60);

  private final Random random = new Random(Long.getLong("seed", 1));

  /** One for the entries, one for even generations and one for odd ones. */
  private final List<MockDirectoryWrapper> disks = new ArrayList<>();

  /** Disk operations until the first failure, and how many fail from there on. */
  private final AtomicLong fuse = new AtomicLong(Long.MAX_VALUE);

  private volatile long outage;
  private Store store;

  /** Labels by id. A label is also the seed of the entry's picture. */
  private Map<String, String> acknowledged = new TreeMap<>();

  private Map<String, String> attempted = acknowledged;

  @Before
  public void create() throws IOException {
    Codec.setDefault(TestUtil.getDefaultCodec());
    for (int i = 0; i < 3; i++) {
      MockDirectoryWrapper disk =
          new MockDirectoryWrapper(
              new Random(random.nextLong()), new ByteBuffersDirectory(NoLockFactory.INSTANCE));
      disk.setThrottling(MockDirectoryWrapper.Throttling.NEVER);
      disk.setUseSlowOpenClosers(false);
      disk.setCheckIndexOnClose(i == 0);
      disk.failOn(
          new MockDirectoryWrapper.Failure() {
            @Override
            public void eval(MockDirectoryWrapper unused) throws IOException {
              long left = fuse.decrementAndGet();
              if (left < 0 && left >= -outage) {
                throw new IOException("Input/output error");
              }
            }
          });
      disks.add(disk);
    }
    LuceneStore.create(disks.getFirst(), new Blueprint(SETTINGS, 128));
    open();
  }

  @After
  public void closeWithoutLeaks() throws IOException {
    store.close();
    for (MockDirectoryWrapper disk : disks) {
      disk.close();
    }
  }

  @Test
  public void powerLoss() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      failSoon(Long.MAX_VALUE);
      assertEquals(Reason.STORAGE_FAILURE, workUntilFailure().reason());
      try {
        store.close();
      } catch (EigendexException e) {
        assertEquals(Reason.STORAGE_FAILURE, e.reason());
      }
      fuse.set(Long.MAX_VALUE);
      for (MockDirectoryWrapper disk : disks) {
        disk.crash();
        disk.clearCrash();
      }
      open();
      verify();
    }
  }

  @Test
  public void passingErrors() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      failSoon(1 + random.nextInt(3));
      assertEquals(Reason.STORAGE_FAILURE, workUntilFailure().reason());
      fuse.set(Long.MAX_VALUE);
      verify();
    }
    reopenAndVerify();
  }

  @Test
  public void fullDisk() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      boolean ofEntries = random.nextBoolean();
      List<MockDirectoryWrapper> full = ofEntries ? disks.subList(0, 1) : disks.subList(1, 3);
      long room = 1 + random.nextLong(ofEntries ? disks.getFirst().sizeInBytes() + 3000 : 2000);
      full.forEach(disk -> disk.setMaxSizeInBytes(room));
      EigendexException error = workUntilFailure();
      assertEquals(error.getMessage(), Reason.DISK_FULL, error.reason());
      Snapshot serving = store.snapshot();
      assertEquals(
          acknowledged.size(),
          serving.nearest(new float[serving.model().components()], Search.top(1000)).size());
      full.forEach(disk -> disk.setMaxSizeInBytes(0));
      verify();
    }
    reopenAndVerify();
  }

  private void failSoon(long operations) {
    outage = operations;
    fuse.set(random.nextInt(random.nextBoolean() ? 400 : 4000));
  }

  private EigendexException workUntilFailure() {
    while (true) {
      if (fuse.get() < -100_000) {
        failSoon(outage); // The last failure hit something that could do without.
      }
      try {
        work();
      } catch (EigendexException e) {
        return e;
      }
    }
  }

  private void work() {
    attempted = new TreeMap<>(acknowledged);
    switch (random.nextInt(8)) {
      case 0 -> {
        try (RebuildSession session = store.beginRebuild(Monitor.NONE)) {
          Rebuild.run(
              session,
              1000,
              sample ->
                  Model.learn(SETTINGS, sample.subList(0, Math.min(7, sample.size())), () -> {}));
        }
      }
      case 1 -> {
        try (RebuildSession session = store.beginRebuild(Monitor.NONE)) {
          session.expunge();
        }
      }
      case 2, 3 -> {
        List<String> ids = List.of(id(), id(), id());
        ids.forEach(attempted::remove);
        store.edit(ids, Edit.DELETE);
      }
      default -> {
        List<Put> puts = new ArrayList<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
          int seed = random.nextInt();
          Entry entry = new Entry(id(), Integer.toString(seed), null, Map.of());
          puts.add(Put.exactly(entry, Pictures.noise(seed, 6, 6)));
          attempted.put(entry.id(), entry.label());
        }
        store.put(puts);
      }
    }
    acknowledged = attempted;
  }

  private void verify() {
    assertFalse("the generation that served is lost", store.snapshot().generation().lost());
    assertEquals(List.of(), store.check().problems());
    Map<String, String> found = new TreeMap<>();
    store
        .list(null, null, Limits.BATCH)
        .entries()
        .forEach(entry -> found.put(entry.id(), entry.label()));
    if (!found.equals(attempted)) {
      assertEquals(acknowledged, found);
    }
    found.forEach(
        (id, seed) ->
            assertArrayEquals(
                Pictures.noise(Integer.parseInt(seed), 6, 6).samples(),
                store.master(id).orElseThrow().samples()));
    acknowledged = found;
    attempted = found;
  }

  private void reopenAndVerify() throws IOException {
    store.close();
    open();
    verify();
  }

  private void open() throws IOException {
    store = LuceneStore.open(keptOpen(disks.get(0)), new AlternatingFolders());
  }

  private final class AlternatingFolders implements GenerationFolders {
    @Override
    public Directory open(long generation) {
      return keptOpen(disks.get(1 + (int) (generation % 2)));
    }

    @Override
    public void deleteAllBut(long generation) throws IOException {
      Directory other = open(generation + 1);
      for (String file : other.listAll()) {
        other.deleteFile(file);
      }
    }
  }

  private static Directory keptOpen(Directory disk) {
    return new FilterDirectory(disk) {
      @Override
      public void close() {}
    };
  }

  private String id() {
    return "id" + random.nextInt(60);
  }
}
