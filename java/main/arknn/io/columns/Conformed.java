package arknn.io.columns;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.io.text.Decimals;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A stream's rows, rearranged to be what a trained model expects. */
public final class Conformed implements RowStream {
  private final RowStream source;
  private final Schema model;
  private final NameMatch match;
  private final KnownCategories categories;
  private final Labels ignoredLabels; // Null if they are read.
  private final int[] featureOf;
  private final int[] labelOf;
  private final boolean[] labelGiven;

  /** For each of the source's features, the model's value for each category; null if numeric. */
  private final double[][] recoded;

  private final SparseEntries entries = new SparseEntries();
  private final int[] shifted; // The features whose first category is not 0 to the model.
  private long rows;

  /**
   * The name stands for the source in messages.
   *
   * @param labelled if true, the source must have labels; if false, they are not looked at
   */
  public static RowStream to(Schema model, RowStream source, String name, boolean labelled) {
    String data = source.schema().name();
    Schema renamed = new Schema(data, model.features(), model.labels(), model.classColumn());
    return source.schema().equals(renamed)
        ? source
        : new Conformed(renamed, source, name, labelled);
  }

  private Conformed(Schema model, RowStream source, String name, boolean labelled) {
    this.source = source;
    this.model = model;
    categories = new KnownCategories(model);
    ignoredLabels = labelled ? null : Labels.unknown(model.labelCount());
    Schema given = source.schema();
    match = new NameMatch(name, model);
    if (labelled && given.labelCount() == 0) {
      throw match.noLabels();
    }
    if (labelled && given.isMultiLabel() != model.isMultiLabel()) {
      throw match.error(
          model.isMultiLabel()
              ? "the model is multi-label, but the data has one class column"
              : "the model is single-label, but the data is multi-label");
    }
    featureOf = match.features(NameMatch.featureNames(given));
    labelOf = labelled ? match.labels(given.labels()) : new int[0];
    labelGiven = new boolean[model.labelCount()];
    Arrays.stream(labelOf).filter(label -> label >= 0).forEach(label -> labelGiven[label] = true);
    recoded = new double[featureOf.length][];
    for (int feature = 0; feature < featureOf.length; feature++) {
      if (featureOf[feature] >= 0) {
        Column wanted = model.features().get(featureOf[feature]);
        recoded[feature] = recode(given.features().get(feature), wanted);
      }
    }
    shifted =
        IntStream.range(0, recoded.length)
            .filter(feature -> recoded[feature] != null && recoded[feature][0] != 0)
            .toArray();
  }

  /** A category that the model has never seen is as good as missing. */
  private double[] recode(Column given, Column wanted) {
    if (!given.isNominal()) {
      if (NameMatch.isCoded(wanted)) {
        throw match.error(
            "the feature %s is numeric here, but the model has categories for it"
                .formatted(Quoted.text(given.name())));
      }
      return null;
    }
    Words known = Words.of(wanted.categories());
    Decimals decimals = new Decimals('.');
    double[] values = new double[given.categories().size()];
    for (int index = 0; index < values.length; index++) {
      String category = given.categories().get(index);
      if (wanted.isNominal()) {
        values[index] = known.indexOf(category) < 0 ? Double.NaN : known.indexOf(category);
        continue;
      }
      int truth = Attribute.truth(category);
      values[index] = truth >= 0 ? truth : decimals.parse(category);
      if (Double.isNaN(values[index])) {
        throw match.error(
            "the feature %s has categories here, but is numeric in the model"
                .formatted(Quoted.text(given.name())));
      }
    }
    return values;
  }

  @Override
  public Schema schema() {
    return model;
  }

  @Override
  public Row next() {
    Row row = source.next();
    rows++;
    return row == null
        ? null
        : new Row(features(row.features()), labels(row.labels()), row.weight());
  }

  private Features features(Features x) {
    entries.clear();
    int[] missing = x.missing();
    for (int feature : missing) {
      add(feature, Double.NaN);
    }
    // A first category is stored as nothing at all, yet it may not be the model's first.
    int p = 0;
    for (int feature : shifted) {
      while (p < x.size() && x.index(p) < feature) {
        p++;
      }
      if ((p == x.size() || x.index(p) > feature) && Arrays.binarySearch(missing, feature) < 0) {
        add(feature, recoded[feature][0]);
      }
    }
    for (p = 0; p < x.size(); p++) {
      double[] values = recoded[x.index(p)];
      add(x.index(p), values == null ? x.value(p) : values[(int) x.value(p)]);
    }
    entries.sort();
    return categories.only(entries.toFeatures());
  }

  private void add(int feature, double value) {
    if (featureOf[feature] >= 0) {
      entries.add(featureOf[feature], value);
    }
  }

  private Labels labels(Labels y) {
    if (ignoredLabels != null) {
      return ignoredLabels;
    }
    if (!model.isMultiLabel()) {
      if (y.first() >= 0 && labelOf[y.first()] < 0) {
        String name = source.schema().labels().get(y.first());
        throw match.error("row " + rows + ": " + NameMatch.unknownLabel(name, model));
      }
      int count = model.labelCount();
      return y.first() < 0 ? Labels.unknown(count) : Labels.of(count, labelOf[y.first()]);
    }
    Labels.Builder labels = new Labels.Builder(model.labelCount());
    for (int label = 0; label < labelGiven.length; label++) {
      if (!labelGiven[label]) {
        labels.set(label, Double.NaN);
      }
    }
    for (int label = 0; label < labelOf.length; label++) {
      labels.set(labelOf[label], y.value(label));
    }
    return labels.build();
  }

  @Override
  public double progress() {
    return source.progress();
  }

  @Override
  public void close() {
    source.close();
  }
}
