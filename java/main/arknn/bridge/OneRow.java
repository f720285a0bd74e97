package arknn.bridge;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.io.columns.Targets;
import arknn.io.json.Json;
import arknn.io.table.Cells;
import arknn.io.table.Numbered;
import arknn.io.table.Records;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.List;

/**
 * Serves Python a row at a time. Keys cross only when they change. Values that are all numbers, and
 * answers, cross in a shared buffer; other values come as a JSON list.
 */
public final class OneRow {
  private final Model model;
  private DoubleBuffer buffer;
  private List<String> keys = List.of();
  private boolean keysHaveNumbers;
  private List<String> labelKeys = List.of();
  private Targets.Kind labelKind = Targets.Kind.LABELS;

  public OneRow(Model model) {
    this.model = model;
  }

  /**
   * It must hold a row's values with its labels, and two numbers for each of the model's labels.
   */
  public void setBuffer(ByteBuffer shared) {
    buffer = shared.asDoubleBuffer();
  }

  /**
   * The keys are joined by NUL characters; null if the values have only positions. If some were
   * numbers and not text, those may be positions too.
   */
  public void setKeys(String joined, boolean hasNumbers, int count) {
    keysHaveNumbers = hasNumbers;
    keys = split(joined, count, Numbered.FEATURE);
  }

  /** As {@link #setKeys}, for the cells of the labels, which are of that {@link Targets.Kind}. */
  public void setLabelKeys(String joined, int count, String kind) {
    labelKeys = List.copyOf(split(joined, count, Numbered.LABEL));
    labelKind = Targets.Kind.valueOf(kind);
  }

  private static List<String> split(String joined, int count, String prefix) {
    List<String> names =
        joined == null
            ? new Numbered(prefix, 0, count)
            : count == 0 ? List.of() : List.of(joined.split("\0", -1));
    if (names.size() != count) {
      throw new BadInputException("a key must not hold a NUL character");
    }
    return names;
  }

  /** Leaves the labels of the answer in the buffer, and then their scores. See {@link #told}. */
  public int answer(String json, Answers answers, int lag) {
    answers.clear();
    answers.add(model, model.forecast(features(json), lag), null);
    if (2 * answers.size <= buffer.capacity()) {
      for (int i = 0; i < answers.size; i++) {
        buffer.put(i, answers.labels[i]).put(answers.size + i, answers.scores[i]);
      }
    }
    return told(answers.size);
  }

  public Features features(String json) {
    Cells cells = model.records(false).start(keys, List.of(), Targets.Kind.LABELS, 0);
    return model.features(add(cells, json, keys.size()));
  }

  /** Returns the number of the model's labels; see {@link #told}. The id may be null. */
  public int learn(String json, String labelsJson, double weight, String id, int lag) {
    Cells cells = model.records(true).start(keys, labelKeys, labelKind, 0);
    add(add(cells, json, keys.size()), labelsJson, labelKeys.size()).weight = weight;
    if (id == null) {
      model.train(model.encode(cells), lag);
    } else {
      model.learn(cells, id, lag);
    }
    return told(model.plan().labelCount());
  }

  private Cells add(Cells cells, String json, int count) {
    cells.header.mayHavePositions = keysHaveNumbers;
    if (json != null) {
      return Records.add(cells, (List<?>) Json.parse(json));
    }
    cells.addAll(cells.size, buffer, cells.size, count);
    return cells;
  }

  /** The count, but with its bits inverted if the plan has notices, which saves Python a call. */
  private int told(int count) {
    return model.plan().mayHaveNotices() ? ~count : count;
  }
}
