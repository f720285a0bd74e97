package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.io.columns.KnownCategories;
import arknn.learn.OwnLearner.Neighbour;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;

/**
 * Serves Python a row at a time through shared buffers, so that no call converts an array. A row is
 * the first {@code size} values, for the features at the first {@code size} places, in any order.
 */
public final class OneRow {
  private final Model model;
  private final IntBuffer places;
  private final DoubleBuffer values;
  private final DoubleBuffer labels;
  private final double[] valueAt;
  private final long[] given;
  private final Features.Builder builder = new Features.Builder();
  private final KnownCategories categories;
  private final Forecast forecast;

  /** The labels' buffer carries a row's labels in, and the answers out. */
  public OneRow(Model model, ByteBuffer places, ByteBuffer values, ByteBuffer labels) {
    this.model = model;
    this.places = places.asIntBuffer();
    this.values = values.asDoubleBuffer();
    this.labels = labels.asDoubleBuffer();
    this.valueAt = new double[model.schema().featureCount()];
    this.given = new long[Bits.words(valueAt.length)];
    this.categories = new KnownCategories(model.schema());
    this.forecast = new Forecast(model.schema().labelCount());
  }

  private Features features(int size) {
    for (int p = 0; p < size; p++) {
      double value = values.get(p);
      if (value != 0) {
        valueAt[places.get(p)] = value;
        Bits.set(given, places.get(p), true);
      }
    }
    for (int place = Bits.next(given, 0); place >= 0; place = Bits.next(given, place + 1)) {
      builder.add(place, valueAt[place]);
      Bits.set(given, place, false);
    }
    return categories.only(builder.build());
  }

  /** Lists the indices of the predicted labels, and returns how many there are. */
  public int predict(int size) {
    model.predict(model.learner(), features(size), 0, forecast);
    long[] predicted = forecast.predicted();
    int width = model.outputCount();
    int count = 0;
    for (int label = Bits.next(predicted, 0);
        label >= 0 && label < width;
        label = Bits.next(predicted, label + 1)) {
      labels.put(count++, label);
    }
    return count;
  }

  public void probabilities(int size) {
    model.predict(model.learner(), features(size), 0, forecast);
    for (int label = 0; label < forecast.labelCount(); label++) {
      labels.put(label, forecast.score(label));
    }
  }

  public void trainOnLabels(int size, double weight) {
    Labels.Builder known = new Labels.Builder(forecast.labelCount());
    for (int label = 0; label < forecast.labelCount(); label++) {
      known.set(label, labels.get(label));
    }
    model.train(new Row(features(size), known.build(), weight), 0);
  }

  public void trainOnClass(int size, int index, double weight) {
    model.train(new Row(features(size), Labels.of(forecast.labelCount(), index), weight), 0);
  }

  public List<Neighbour> explain(int size) {
    return model.learner().explain(features(size));
  }
}
