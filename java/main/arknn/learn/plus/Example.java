package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.state.Archive;
import java.util.Arrays;

/** A stored row, and what the model learned from it, so that this can be taken back. */
final class Example {
  private static final int[] NO_LABELS = {};
  private static final float[] NO_ERRORS = {};

  final Features features;
  final Labelset labelset;
  final float weight;

  /** The labels for which the row has moved the linear model, and its errors on them in all. */
  int[] taught = NO_LABELS;

  float[] errors = NO_ERRORS;

  /** The slopes that it gave the judge of independent rows, or null. */
  float[] slopes;

  Example(Features features, Labelset labelset, float weight) {
    this.features = features;
    this.labelset = labelset;
    this.weight = weight;
  }

  void clearErrors() {
    taught = NO_LABELS;
    errors = NO_ERRORS;
  }

  void addErrors(int[] labels, float[] newErrors, int count) {
    int size = taught.length;
    if (size == 0) {
      taught = count == 0 ? NO_LABELS : Arrays.copyOf(labels, count);
      errors = count == 0 ? NO_ERRORS : Arrays.copyOf(newErrors, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      int at = 0;
      while (at < taught.length && taught[at] != labels[i]) {
        at++;
      }
      if (at == taught.length) {
        taught = Arrays.copyOf(taught, at + 1);
        errors = Arrays.copyOf(errors, at + 1);
        taught[at] = labels[i];
      }
      errors[at] += newErrors[i];
    }
  }

  /** Saves {@code example}, which may be null, or ignores it and loads. */
  static Example persist(Archive archive, Example example, Numbering labelNumbers) {
    if (!archive.flag(example != null)) {
      return null;
    }
    boolean loading = archive.isLoading();
    Features features = Features.persist(archive, loading ? null : example.features);
    Labels labels = Labels.persist(archive, loading ? null : example.labelset.labels);
    int[] unknown = archive.ints(loading ? null : example.labelset.unknown);
    float weight = (float) archive.real(loading ? 0 : example.weight);
    Example result =
        loading
            ? new Example(features, new Labelset(labels, labelNumbers, unknown), weight)
            : example;
    result.taught = archive.ints(result.taught);
    result.errors = archive.floats(result.errors);
    result.slopes = archive.floats(result.slopes);
    return result;
  }
}
