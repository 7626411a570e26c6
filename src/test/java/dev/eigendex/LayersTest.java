package dev.eigendex;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayersTest {
  /** Each may use those before it, and the value types of the public API. */
  private static final List<String> LAYERS =
      List.of(
          "simd", "index", "image", "eigenspace", "feature", "model", "store", "engine", "eval");

  private static final JavaClasses CLASSES =
      new ClassFileImporter().importPath(Path.of("target/classes"));

  @Test
  void dependenciesPointOneWay() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      String[] later = LAYERS.stream().skip(i + 1L).map(LayersTest::inside).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(inside(LAYERS.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(CLASSES);
    }
  }

  @Test
  void onlyKernelsUseTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage(inside("simd"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CLASSES);
  }

  @Test
  void onlyTheDataDirectoryKnowsWhichStoreItHas() {
    noClasses()
        .that()
        .resideOutsideOfPackage(inside("store.lucene"))
        .and()
        .haveSimpleNameNotEndingWith("DataDirectory")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(inside("store.lucene"))
        .check(CLASSES);
  }

  private static String inside(String layer) {
    return "dev.eigendex." + layer + "..";
  }
}
