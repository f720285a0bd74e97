package arknn.learn.plus;

/** What an {@link ARkNNPlusLearner} can do without, to show what each part gains. */
public enum Part {
  NEIGHBOURS,
  RELEVANCE,
  LINEAR_MODEL,
  REHEARSAL,
  TREE,
  NAMES,
  CUES,
  TRENDS,
  LABELSETS,
  AGEING
}
