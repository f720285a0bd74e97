package arknn.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.data.BadInputException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;

/**
 * Flink's Kafka connector, for one topic. This names no class of Kafka's own, so that it also runs
 * on flink-sql-connector-kafka, which is one jar and renames them. Files need neither.
 */
final class Topic {
  static final String SCHEME = "kafka://";
  private static final Pattern ADDRESS = Pattern.compile(SCHEME + "([^/]+:\\d+)/([\\w.-]+)");
  private static final String SETTING_PREFIX = "kafka.";

  private final String name;
  private final Properties properties = new Properties();

  /** Settings that begin with {@code kafka.} go to Kafka's clients. */
  Topic(String address, Map<String, String> settings) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new BadInputException("expected kafka://HOST:PORT/TOPIC, not " + address);
    }
    name = parts.group(2);
    properties.setProperty("bootstrap.servers", parts.group(1));
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(SETTING_PREFIX)) {
            properties.setProperty(key.substring(SETTING_PREFIX.length()), value);
          }
        });
  }

  Source<Message, ?, ?> source() {
    return KafkaSource.<Message>builder()
        .setTopics(name)
        .setGroupId("arknn-" + name)
        .setProperty("isolation.level", "read_committed")
        .setProperties(properties)
        .setValueOnlyDeserializer(new Events())
        .build();
  }

  /** Jobs with different events may share a topic: each has its own transactions. */
  Sink<Message> sink(String events) {
    String writer = events.substring(events.lastIndexOf('/') + 1);
    return KafkaSink.<Message>builder()
        .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
        .setTransactionalIdPrefix("arknn:%s:%s:".formatted(writer, name))
        // Unlike the default, this finds a missing topic at the start, not at its first message.
        .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
        // The connector's hour is more than a broker allows by default.
        .setProperty("transaction.timeout.ms", "900000")
        .setKafkaProducerConfig(properties)
        .setRecordSerializer(
            KafkaRecordSerializationSchema.<Message>builder()
                .setTopic(name)
                .setKeySerializationSchema(new Keys())
                .setValueSerializationSchema(new Values())
                .build())
        .build();
  }

  // Classes, because the connector cannot find the type of a lambda.
  private record Keys() implements SerializationSchema<Message> {
    @Override
    public byte[] serialize(Message message) {
      return message.model.getBytes(UTF_8);
    }
  }

  private record Values() implements SerializationSchema<Message> {
    @Override
    public byte[] serialize(Message message) {
      return message.json;
    }
  }

  private static final class Events extends AbstractDeserializationSchema<Message> {
    private static final long serialVersionUID = 1L;

    @Override
    public Message deserialize(byte[] value) {
      return Message.ofEvent(value == null ? Stored.NONE : value, 0);
    }
  }
}
