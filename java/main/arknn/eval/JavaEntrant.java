package arknn.eval;

import arknn.eval.Block.Step;
import arknn.learn.Alarming;
import arknn.learn.Learner;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.List;

/** One of our learners, or of MOA's, in the loop. */
public final class JavaEntrant implements Entrant {
  private final Learner learner;
  private final Alarming alarming; // Null if the learner raises no alarms.
  private final List<Long> alarmRows = new ArrayList<>();
  private long alarmCount;
  private long predicted;

  public JavaEntrant(Learner learner) {
    this.learner = learner;
    alarming = learner.as(Alarming.class).orElse(null);
    alarmCount = alarming == null ? 0 : alarming.alarms();
  }

  @Override
  public void play(Block block) {
    List<Step> steps = block.steps();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step.forecast() != null) {
        learner.predict(step.row().features(), step.lag(), step.forecast());
        predicted++;
      } else {
        learner.train(step.row(), step.lag());
        if (alarming != null && alarming.alarms() != alarmCount) {
          alarmCount = alarming.alarms();
          alarmRows.add(predicted);
        }
      }
    }
  }

  @Override
  public long byteSize() {
    return HeapSize.of(learner);
  }

  @Override
  public long[] alarms() {
    return alarmRows.stream().mapToLong(Long::longValue).toArray();
  }
}
