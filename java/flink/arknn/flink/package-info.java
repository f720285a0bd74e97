/**
 * The live tagger as an Apache Flink job. Start at {@link arknn.flink.TaggerJob}. What an event
 * does is defined in {@link arknn.bridge.events}; this package only says where things are kept.
 */
package arknn.flink;
