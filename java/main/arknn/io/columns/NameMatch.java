package arknn.io.columns;

import arknn.data.BadInputException;
import arknn.data.Schema;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pairs the columns of new data with those of a trained model: by name, or by position if one side
 * has no names of its own and so goes by x0, x1, ...
 */
public final class NameMatch {
  public static final String FEATURE = "x";
  public static final String LABEL = "y";

  private final String source;
  private final Schema model;

  /** The source names the new data in messages. */
  public NameMatch(String source, Schema model) {
    this.source = source;
    this.model = model;
  }

  /** Names for columns that have none. */
  public static List<String> numbered(String prefix, int first, int count) {
    return IntStream.range(first, first + count).mapToObj(number -> prefix + number).toList();
  }

  /** Whether a feature has categories other than 0, 1, 2, ..., which stand for themselves. */
  public static boolean isCoded(Schema.Column feature) {
    return feature.isNominal()
        && !feature.categories().equals(numbered("", 0, feature.categories().size()));
  }

  public static List<String> featureNames(Schema schema) {
    return schema.features().stream().map(Schema.Column::name).toList();
  }

  /** For each of the data's columns, the model's feature, or -1 if the model has no use for it. */
  public int[] features(List<String> names) {
    List<String> wanted = featureNames(model);
    int[] features = new int[names.size()];
    Arrays.fill(features, -1);
    int[] columns = match(wanted, names, true);
    List<String> absent =
        IntStream.range(0, columns.length)
            .filter(i -> columns[i] < 0)
            .mapToObj(wanted::get)
            .toList();
    if (!absent.isEmpty()) {
      throw error("the data lacks the model's features " + Quoted.list(absent));
    }
    for (int feature = 0; feature < columns.length; feature++) {
      features[columns[feature]] = feature;
    }
    return features;
  }

  /** For each of the data's labels or classes, the model's; -1 for a class it does not know. */
  public int[] labels(List<String> names) {
    if (!model.isMultiLabel()) {
      return names.stream().mapToInt(Words.of(model.labels())::indexOf).toArray();
    }
    int[] labels = match(names, model.labels(), false);
    for (int label = 0; label < labels.length; label++) {
      if (labels[label] < 0) {
        throw error(unknownLabel(names.get(label), model));
      }
    }
    return labels;
  }

  public static String unknownLabel(String label, Schema model) {
    return "%s is not among the model's %s, which are %s"
        .formatted(
            Quoted.text(label),
            model.isMultiLabel() ? "labels" : "classes",
            Quoted.list(SpareClasses.without(model)));
  }

  /** Where each name is among the others, or -1. */
  private int[] match(List<String> names, List<String> others, boolean ofFeatures) {
    String prefix = ofFeatures ? FEATURE : LABEL;
    String what = ofFeatures ? "features" : "labels";
    int inModel = ofFeatures ? names.size() : others.size();
    int inData = ofFeatures ? others.size() : names.size();
    int[] places = names.stream().mapToInt(new Names(others)::find).toArray();
    int[] found = IntStream.of(places).filter(place -> place != Names.ABSENT).toArray();
    boolean nameless = isNumbered(names, prefix);
    boolean othersNameless = isNumbered(others, prefix);
    // Names in common mean that the names are real, even if those of one side look made up.
    boolean byPosition =
        found.length == 0 ? nameless || othersNameless : nameless && othersNameless;
    if (inData > 0 && (byPosition || names.equals(others))) {
      if (inModel != inData) {
        throw error("the model has %d %s, but the data has %d".formatted(inModel, what, inData));
      }
      return IntStream.range(0, inModel).toArray();
    }
    if (IntStream.of(found).filter(place -> place >= 0).distinct().count() < found.length) {
      throw error("several " + what + " have the same name, so they cannot be told apart");
    }
    return places;
  }

  private static boolean isNumbered(List<String> names, String prefix) {
    return names.equals(numbered(prefix, 0, names.size()))
        || names.equals(numbered(prefix, 1, names.size()));
  }

  /** The error for data that is to be scored and learned from, but has none of the labels. */
  public BadInputException noLabels() {
    String wanted =
        model.isMultiLabel()
            ? "one of the model's labels, " + Quoted.list(model.labels())
            : "the model's class, " + Quoted.text(model.classColumn());
    return error(
        "no column has the name of %s. Say where they are with --labels (labels= in Python), or use predict to tag rows that have none"
            .formatted(wanted));
  }

  BadInputException error(String cause) {
    return new BadInputException(source + ": " + cause);
  }
}
