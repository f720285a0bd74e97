/**
 * What stands between a user's numbers and the papers' learners. Those scale each feature by a
 * range that starts at 0 and only widens, so one outlier, gap or offset would hide the feature for
 * good. Start at {@code RangeGuard}; the rules for one feature are in {@code FeatureRange}.
 */
package arknn.learn.guard;
