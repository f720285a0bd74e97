/**
 * The live tagger's events, and what each does to a model. The service and the Flink job both use
 * {@link arknn.bridge.events.EventHandler}, and differ only in where they keep models and rows.
 */
package arknn.bridge.events;
