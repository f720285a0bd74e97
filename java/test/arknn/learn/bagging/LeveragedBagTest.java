package arknn.learn.bagging;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.adapt.commands.MoaObjects;
import arknn.bridge.Catalog;
import com.yahoo.labs.samoa.instances.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import moa.classifiers.Classifier;
import moa.classifiers.meta.LeveragingBag;
import moa.streams.generators.RandomRBFGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeveragedBagTest {
  private static final String MEMBERS = "-s 4 -l (lazy.CS_kNN -k 9 -w 300 -d 4) ";

  /** CSB-kNN by its definition: MOA's bag, with a seed for each member. */
  private static final class Reseeded extends LeveragingBag {
    @Override
    public void resetLearningImpl() {
      super.resetLearningImpl();
      for (Classifier member : ensemble) {
        member.setRandomSeed(classifierRandom.nextInt());
        member.resetLearning();
      }
    }

    int drifts() {
      return numberOfChangesDetected;
    }
  }

  /** The classes turn by one at each multiple of {@code steady} rows. */
  private static List<Instance> rows(int classCount, int count, int steady) {
    String options = "RandomRBFGenerator -a 8 -n 12 -c " + classCount;
    RandomRBFGenerator stream = MoaObjects.create(options, RandomRBFGenerator.class, "stream");
    stream.prepareForUse();
    List<Instance> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Instance row = stream.nextInstance().getData();
      row.setClassValue((row.classValue() + i / steady) % classCount);
      rows.add(row);
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-w 6",
        "-w 0.8 -a 0.1",
        "-m LeveragingBagME",
        "-m LeveragingBagHalf",
        "-m LeveragingBagWT",
        "-m LeveragingSubag",
        "-l trees.HoeffdingTree"
      })
  void votesAsMoasBagDoesThroughDrifts(String options) {
    Reseeded theirs = new Reseeded();
    theirs.getOptions().setViaCLIString(MEMBERS + options);
    theirs.setRandomSeed(5);
    theirs.prepareForUse();
    Classifier ours = Catalog.create("CSBkNN -r 5 " + MEMBERS + options);
    for (Instance row : rows(3, 1500, 500)) {
      assertArrayEquals(
          Arrays.copyOf(theirs.getVotesForInstance(row), 3), ours.getVotesForInstance(row));
      theirs.trainOnInstance(row);
      ours.trainOnInstance(row);
    }
    assertTrue(theirs.drifts() > 0, "no member was ever reset");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void outputCodesLearnAnyNumberOfClasses(int classCount) {
    Classifier bag = Catalog.create("CSBkNN -o -l (lazy.CS_kNN -w 100 -d 12)");
    int right = 0;
    for (Instance row : rows(classCount, 500, 500)) {
      right += bag.correctlyClassifies(row) ? 1 : 0;
      bag.trainOnInstance(row);
    }
    assertEquals(500, right, 100);
  }
}
