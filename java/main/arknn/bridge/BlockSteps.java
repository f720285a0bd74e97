package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.eval.Block;
import arknn.eval.Block.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A block's steps as arrays for a Python learner, and its answers from arrays. */
public final class BlockSteps {
  private BlockSteps() {}

  /**
   * Three arrays: the number of each step's row, whether the step trains, and the numbers of the
   * rows that no later step needs.
   */
  public static Object[] steps(Block block) {
    List<Step> steps = block.steps();
    long[] numbers = new long[steps.size()];
    byte[] trains = new byte[steps.size()];
    long[] done = new long[steps.size()];
    int doneCount = 0;
    for (int i = 0; i < numbers.length; i++) {
      Step step = steps.get(i);
      numbers[i] = step.number();
      trains[i] = (byte) (step.forecast() == null ? 1 : 0);
      if (step.forecast() == null || !step.labelled()) {
        done[doneCount++] = step.number();
      }
    }
    return new Object[] {numbers, trains, Arrays.copyOf(done, doneCount)};
  }

  /** For each step that trains: the class of its row. */
  public static int[] classes(Block block) {
    int[] classes = new int[block.steps().size() - block.predictions().size()];
    int at = 0;
    for (Step step : block.steps()) {
      if (step.forecast() == null) {
        classes[at++] = step.row().labels().first();
      }
    }
    return classes;
  }

  /** For each step that trains: how many labels are present, those, and the same of the unknown. */
  public static int[] labels(Block block) {
    IntStream.Builder out = IntStream.builder();
    for (Step step : block.steps()) {
      if (step.forecast() == null) {
        Labels labels = step.row().labels();
        long[] present = labels.present();
        out.add(Bits.count(present));
        for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
          out.add(label);
        }
        int unknown = labels.count() - labels.knownCount();
        out.add(unknown);
        for (int label = 0; unknown > 0 && label < labels.count(); label++) {
          if (!labels.isKnown(label)) {
            out.add(label);
          }
        }
      }
    }
    return out.build().toArray();
  }

  /** For each step that trains: the weight of its row. Null if all are 1. */
  public static double[] weights(Block block) {
    for (Step step : block.steps()) {
      if (step.row().weight() != 1) {
        return block.steps().stream()
            .filter(each -> each.forecast() == null)
            .mapToDouble(each -> each.row().weight())
            .toArray();
      }
    }
    return null;
  }

  /** Takes the class that is predicted for each row; -1 for none. */
  public static void predictClasses(Block block, int[] classes) {
    for (int row = 0; row < classes.length; row++) {
      Forecast forecast = block.predictions().get(row).forecast();
      forecast.clear();
      if (classes[row] >= 0) {
        forecast.set(classes[row], 1);
      }
    }
  }

  /** Takes, for each row, how many labels are predicted, and those. Their scores are 0. */
  public static void predictLabels(Block block, int[] labels) {
    int at = 0;
    for (Step step : block.predictions()) {
      step.forecast().clear();
      for (int count = labels[at++]; count > 0; count--) {
        step.forecast().set(labels[at++], 0, true);
      }
    }
  }

  /** Takes lists as {@link #predictLabels} does, and a score for each of their labels. */
  public static void score(Block block, int[] labels, double[] scores) {
    int at = 0;
    int scored = 0;
    for (Step step : block.predictions()) {
      for (int count = labels[at++]; count > 0; count--) {
        int label = labels[at++];
        step.forecast().set(label, scores[scored++], step.forecast().predicts(label));
      }
    }
  }
}
