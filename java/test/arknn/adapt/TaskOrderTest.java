package arknn.adapt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.adapt.commands.MoaObjects;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.Learner;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import moa.options.ClassOption;
import moa.tasks.MainTask;
import org.junit.jupiter.api.Test;

class TaskOrderTest {
  private static final class LagRecorder extends CoreSingleLabelClassifier {
    private static final long serialVersionUID = 1L;

    final transient Set<Integer> lags = new HashSet<>();

    @Override
    public OwnLearner newLearner(Shape shape) {
      return new OwnLearner() {
        @Override
        public List<Neighbour> explain(Features x) {
          return List.of();
        }

        @Override
        public List<Exemplar> window() {
          return List.of();
        }

        @Override
        public void persist(Archive archive) {}

        @Override
        public void predict(Features x, int lag, Forecast out) {
          lags.add(lag);
        }

        @Override
        public void train(Row row, int lag) {
          lags.add(lag);
        }

        @Override
        public void predict(Features x, Forecast out) {
          lags.add(UNKNOWN_LAG);
        }

        @Override
        public void train(Row row) {
          lags.add(UNKNOWN_LAG);
        }
      };
    }
  }

  private static Set<Integer> lagsUnder(String command) {
    MainTask task = MoaObjects.create(command, MainTask.class, "task");
    LagRecorder recorder = new LagRecorder();
    ((ClassOption) task.getOptions().getOption("learner")).setCurrentObject(recorder);
    task.prepareForUse();
    task.doTask();
    return recorder.lags;
  }

  @Test
  void aPrequentialTaskAsksAboutTheNextRow() {
    assertEquals(Set.of(1), lagsUnder("EvaluatePrequential -i 50"));
    assertEquals(Set.of(1), lagsUnder("EvaluateInterleavedTestThenTrain -i 50"));
  }

  @Test
  void aHoldOutTaskAsksAboutIndependentRows() {
    assertEquals(
        Set.of(Learner.UNKNOWN_LAG), lagsUnder("EvaluatePeriodicHeldOutTest -n 20 -i 60 -f 20"));
  }
}
