/**
 * The learners whose window picks its own size. Each builds on the one before:
 *
 * <ul>
 *   <li>{@code AdjustingWindow} replays suffixes of itself ({@code SizeTrials}) and keeps the best.
 *   <li>{@code PunitiveKnn} (MLSAMPkNN) also evicts rows that err, through {@code PunitiveWindow}.
 *   <li>{@code SwitchingKnn} (MLSAkNN) adds a {@code Switchboard} and {@code LabelKs}.
 *   <li>{@code SubspaceEnsemble} (AESAKNNS) bags those, each as a {@code Member}.
 * </ul>
 *
 * <p>{@code DualMemoryKnn} (MLSAMkNN) instead pairs the window with a long memory, which a {@code
 * Cleaner} and a {@code Compressor} keep small.
 */
package arknn.learn.adjusting;
