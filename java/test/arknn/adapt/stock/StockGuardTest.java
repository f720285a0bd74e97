package arknn.adapt.stock;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import moa.classifiers.Classifier;
import moa.classifiers.functions.NoChange;
import moa.classifiers.lazy.kNN;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StockGuardTest {
  private final PrintStream realOut = System.out;
  private final PrintStream realErr = System.err;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private static final class Unruly extends NoChange {
    private final transient Runnable whileTraining;

    Unruly(Runnable whileTraining) {
      this.whileTraining = whileTraining;
    }

    @Override
    public void trainOnInstanceImpl(Instance instance) {
      whileTraining.run();
    }
  }

  private static void train(Classifier classifier) {
    Schema schema = new Schema("s", List.of(Schema.Column.numeric("x")), List.of("a", "b"), "y");
    new StockLearner(classifier, schema).train(new Row(Features.of(1), Labels.of(2, 0)));
  }

  private static String failureOf(Classifier classifier) {
    return assertThrows(BadInputException.class, () -> train(classifier)).getMessage();
  }

  @BeforeEach
  void capture() {
    System.setOut(new PrintStream(out, true));
    System.setErr(new PrintStream(err, true));
    StockOutput.install();
  }

  @AfterEach
  void restore() {
    System.setOut(realOut);
    System.setErr(realErr);
  }

  @Test
  void whatALearnerPrintsGoesToStandardError() {
    train(new Unruly(() -> System.out.print("chatter")));
    System.out.print("result");
    assertEquals("result", out.toString());
    assertEquals("chatter", err.toString());
  }

  @Test
  void aFailureBecomesOneMessage() {
    String message = failureOf(new Unruly(() -> List.of().get(3)));
    assertTrue(message.startsWith("MOA's Unruly failed while training: "), message);
  }

  @Test
  void aHostProgramKeepsItsStreams() {
    restore();
    train(new Unruly(() -> assertSame(realOut, System.out)));
  }

  @Test
  void aSwallowedFailureIsNotHidden() {
    String message =
        failureOf(new Unruly(() -> new IllegalStateException("lost").printStackTrace()));
    assertTrue(message.contains("failed while training: lost"), message);
    assertEquals("", err.toString());
  }

  /** MOA's kNN prints a trace and exits when an ensemble gives it no header. */
  @Test
  void moasExitsAreNeverReached() {
    Classifier forsaken =
        new kNN() {
          @Override
          public void setModelContext(InstancesHeader context) {
            super.setModelContext(null);
          }
        };
    assertTrue(failureOf(forsaken).contains("failed while starting"));
  }

  @Test
  void anyOtherExitIsReported() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process child = new ProcessBuilder(java, "-cp", classPath, Quitter.class.getName()).start();
    String said = new String(child.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertTrue(said.strip().endsWith("error: Unruly ended the process with System.exit"), said);
    assertEquals(2, child.waitFor());
  }

  static final class Quitter {
    public static void main(String[] args) {
      train(new Unruly(() -> System.exit(0)));
    }
  }
}
