package arknn.bridge;

import arknn.adapt.commands.MoaObjects;
import arknn.adapt.stock.LearnerKinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import moa.classifiers.Classifier;

/** The learners' short names. */
public final class Catalog {
  /**
   * A short name.
   *
   * @param command MOA's name for its class
   */
  public record Entry(String name, String command, String summary) {}

  private static final List<Entry> ENTRIES =
      List.of(
          multiLabel("ARkNN", "ages and rejuvenates the rows in its window (the default)"),
          multiLabel(
              "ARkNNPlus", "our own learner, for many labels or one class: the most accurate"),
          multiLabel("SLI", "ARkNN ablation: a plain sliding window"),
          multiLabel("FAD", "ARkNN ablation: SLI with fading weights"),
          multiLabel("QBR", "ARkNN ablation: neighbours regain their full weight"),
          multiLabel("ABR", "ARkNN ablation: neighbours gain or lose weight by their accuracy"),
          multiLabel("PRU", "ARkNN ablation: ABR with pruning"),
          multiLabel("DWV", "PRU with distance-weighted votes, which is ARkNN"),
          multiLabel("MLkNN", "Bayesian label counts over a sliding window"),
          multiLabel("MLSAMkNN", "a self-adjusting short memory and a compressed long one"),
          multiLabel("MLSAMPkNN", "a self-adjusting window that evicts rows that err"),
          multiLabel("MLSAkNN", "MLSAMPkNN with a k and a switch for each label"),
          new Entry("AESAKNNS", "multilabel.meta.AESAKNNS", "MLSAkNN bagged on feature subsets"),
          multiLabel("OMK", "a short window and reservoirs of clustered labelsets"),
          multiLabel("ODM", "a short and a long memory, blended by their recent scores"),
          multiLabel("BR", "from MOA: any single-label learner for each label (Hoeffding trees)"),
          new Entry(
              "iSOUPTree", "multilabel.ISOUPTreeClassifier", "from MOA: one tree for all labels"),
          new Entry(
              "AMRules",
              "rules.multilabel.AMRulesMultiLabelClassifier",
              "from MOA: adaptive rules"),
          new Entry(
              "MLNaiveBayes",
              "rules.multilabel.functions.MultiLabelNaiveBayes",
              "from MOA: naive Bayes for each label"),
          multiLabel("MLPerceptron", "from MOA: a perceptron for each label"),
          multiLabel("Previous", "a control: repeats the previous labelset"),
          multiLabel("Majority", "a control: the labelset seen most often"),
          new Entry("kNN", "lazy.WindowedKNN", "kNN over a sliding window"),
          new Entry("CSkNN", "lazy.CS_kNN", "kNN behind a random projection"),
          new Entry("CSBkNN", "meta.CSB_kNN", "Leveraging Bagging of CSkNN, a matrix each"),
          new Entry("HTkNN", "lazy.HT_kNN", "kNN behind feature hashing"),
          new Entry("PCAkNN", "lazy.PCA_kNN", "kNN behind incremental PCA"),
          multiLabel("Compressed", "any multi-label learner behind a projection"));

  /** MOA's single-label tasks take only a class that is single-label alone. */
  private static final Map<String, String> SINGLE_LABEL_TWINS =
      Map.of("ARkNNPlus", "lazy.ARkNNPlus");

  private Catalog() {}

  private static Entry multiLabel(String name, String summary) {
    return new Entry(name, "multilabel." + name, summary);
  }

  public static List<Entry> entries() {
    return ENTRIES;
  }

  /** A parser of MOA commands in which any learner may go by its short name. */
  static MoaObjects parser() {
    Map<String, String> shortNames = new LinkedHashMap<>();
    for (Entry entry : ENTRIES) {
      String twin = SINGLE_LABEL_TWINS.get(entry.name());
      shortNames.put(entry.name(), twin == null ? entry.command() : entry.command() + "," + twin);
    }
    return new MoaObjects(shortNames);
  }

  /** A prepared classifier, from a short name with options or from any MOA learner string. */
  public static Classifier create(String command) {
    Classifier classifier = parser().parse(command, Classifier.class, "learner");
    LearnerKinds.prepare(classifier, command);
    return classifier;
  }
}
