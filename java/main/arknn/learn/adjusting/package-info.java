/**
 * The learners whose window picks its own size. Each builds on the one before:
 *
 * <ul>
 *   <li>{@code AdjustingWindow} replays suffixes of itself ({@code SizeTrials}) and keeps the best.
 *   <li>{@code MLSAMPkNNLearner} (MLSAMPkNN) also evicts rows that err, through {@code
 *       PunitiveWindow}.
 *   <li>{@code MLSAkNNLearner} (MLSAkNN) adds a {@code LabelSwitches} and {@code LabelKs}.
 *   <li>{@code AESAKNNSLearner} (AESAKNNS) bags those, each as a {@code EnsembleMember}.
 * </ul>
 *
 * <p>{@code MLSAMkNNLearner} (MLSAMkNN) instead pairs the window with a long memory, which a {@code
 * MemoryCleaner} and a {@code MemoryCompressor} keep small.
 */
package arknn.learn.adjusting;
