package arknn.flink;

import arknn.bridge.Model;
import arknn.bridge.ModelFile;
import arknn.bridge.events.EventHandler;
import arknn.flink.Residents.Resident;
import arknn.flink.Stored.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.TimerService;

/**
 * The current model in keyed state: its file as last saved, and the changes since. The state is
 * whole after every event, so a checkpoint serializes no model and grows only with the changes.
 */
final class StateModels {
  private static final int CHANGES_BETWEEN_SAVES = 250;

  /** Replaying fewer changes than this costs no more than saving would. */
  private static final int FEWEST_CHANGES_TO_SAVE = 10;

  // A change holds its row's text, and the saved file may hold a row that is now forgotten.
  private static final Duration SAVE_AFTER_LEARNING = Duration.ofHours(1);
  private static final Duration SAVE_AFTER_FORGETTING = Duration.ofMinutes(1);

  private final ValueState<Stored> saved;
  private final ListState<Stored> changes;
  private final ValueState<Long> saveAtMillis;
  private final Residents residents;
  private final Supplier<Model> untrained;

  StateModels(RuntimeContext context, Residents residents, Supplier<Model> untrained) {
    saved = context.getState(new ValueStateDescriptor<>("model", new Stored.Serializer()));
    changes = context.getListState(new ListStateDescriptor<>("changes", new Stored.Serializer()));
    saveAtMillis = context.getState(new ValueStateDescriptor<>("save-at", Types.LONG));
    this.residents = residents;
    this.untrained = untrained;
  }

  Resident load(String name, TimerService timers) throws Exception {
    Resident resident = residents.get(name);
    if (resident != null) {
      return resident;
    }
    Stored file = saved.value();
    Model model = file == null ? untrained.get() : ModelFile.load(file.body(), "model " + name);
    resident = new Resident(model);
    resident.isSaved = file != null;
    for (Stored change : changes.get()) {
      if (change.kind() == Kind.FORGOTTEN) {
        model.forget(change.id());
      } else {
        EventHandler.replay(model, change.id(), change.body(), change.tags());
      }
      resident.unsavedChanges++;
    }
    if (resident.unsavedChanges >= FEWEST_CHANGES_TO_SAVE) {
      save(resident, timers);
    }
    residents.add(name, resident);
    return resident;
  }

  /** Records a change that the model has already been through. */
  void record(Stored change, Resident resident, TimerService timers) throws Exception {
    boolean forgotten = change.kind() == Kind.FORGOTTEN;
    if (forgotten && !resident.isSaved) {
      return;
    }
    // The first lesson is saved at once, so that a model keeps its learner if the job's changes.
    if (!resident.isSaved || ++resident.unsavedChanges >= CHANGES_BETWEEN_SAVES) {
      save(resident, timers);
    } else {
      changes.add(change);
      if (forgotten || resident.unsavedChanges == 1) {
        saveWithin(forgotten ? SAVE_AFTER_FORGETTING : SAVE_AFTER_LEARNING, timers);
      }
    }
    residents.noteGrowth(resident, change.body().length);
  }

  /** Does nothing if the saved file is current. */
  void saveChanges(String name, TimerService timers) throws Exception {
    Resident resident = load(name, timers);
    if (resident.unsavedChanges > 0) {
      save(resident, timers);
    }
  }

  private void save(Resident resident, TimerService timers) throws IOException {
    saved.update(new Stored(Kind.MODEL, "", ModelFile.save(resident.model), Stored.NONE));
    changes.clear();
    cancelTimer(timers);
    resident.isSaved = true;
    resident.unsavedChanges = 0;
  }

  private void saveWithin(Duration delay, TimerService timers) throws IOException {
    long due = timers.currentProcessingTime() + delay.toMillis();
    Long planned = saveAtMillis.value();
    if (planned == null || due < planned) {
      cancelTimer(timers);
      timers.registerProcessingTimeTimer(due);
      saveAtMillis.update(due);
    }
  }

  private void cancelTimer(TimerService timers) throws IOException {
    Long planned = saveAtMillis.value();
    if (planned != null) {
      timers.deleteProcessingTimeTimer(planned);
      saveAtMillis.clear();
    }
  }
}
