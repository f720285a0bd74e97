package arknn;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import arknn.bridge.Model;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
  /** Lowest first. All before {@code adapt} are free of MOA. */
  private static final String[] LAYERS =
      Stream.of(
              "state data simd search learn io metrics generate drift eval adapt bridge".split(" "))
          .map(layer -> "arknn." + layer + "..")
          .toArray(String[]::new);

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("arknn");

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    for (int i = 0; i < LAYERS.length - 1; i++) {
      forbid(new String[] {LAYERS[i]}, Arrays.copyOfRange(LAYERS, i + 1, LAYERS.length));
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("arknn.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theCoreKnowsNoMoaType() {
    String[] core = Arrays.copyOf(LAYERS, Arrays.asList(LAYERS).indexOf("arknn.adapt.."));
    forbid(core, "moa..", "com.yahoo..", "com.github.javacliparser..");
  }

  @Test
  void ourClassesUnderMoaDoNotUseTheBridge() {
    var ours = Model.class.getProtectionDomain().getCodeSource().getLocation();
    noClasses()
        .that()
        .resideInAPackage("moa..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("arknn.bridge..")
        .check(new ClassFileImporter().importUrl(ours));
  }

  private static void forbid(String[] users, String... used) {
    noClasses()
        .that()
        .resideInAnyPackage(users)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(CLASSES);
  }
}
