package arknn.io.json;

import arknn.data.BadInputException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as maps, lists, strings, Longs, Doubles, Booleans and null. Python's NaN is read too. */
public final class Json {
  private static final int DEEPEST = 50;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          // Keys may be endless, as words are, so they must not be kept for good.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private Json() {}

  public static Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return whole(parser);
    } catch (IOException e) {
      throw bad(e);
    }
  }

  /** Parses {@code length} bytes of UTF-8. */
  public static Object parse(byte[] bytes, int from, int length) {
    try (JsonParser parser = FACTORY.createParser(bytes, from, length)) {
      return whole(parser);
    } catch (IOException e) {
      throw bad(e);
    }
  }

  /** UTF-8 that reads back the same. */
  public static byte[] write(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName((String) entry.getKey());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static Object whole(JsonParser parser) throws IOException {
    if (parser.nextToken() == null) {
      throw new BadInputException("bad JSON: there is no value");
    }
    Object value = value(parser);
    if (parser.nextToken() != null) {
      throw new BadInputException("bad JSON: a second value follows the first");
    }
    return value;
  }

  private static Object value(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> map = new LinkedHashMap<>();
        for (String key; (key = parser.nextFieldName()) != null; ) {
          parser.nextToken();
          map.put(key, value(parser));
        }
        return map;
      }
      case START_ARRAY -> {
        List<Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          list.add(value(parser));
        }
        return list;
      }
      case VALUE_NUMBER_INT -> {
        // A number too long for a long is an id, which must keep its digits.
        boolean huge = parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
        return huge ? parser.getText() : Long.valueOf(parser.getLongValue());
      }
      case VALUE_NUMBER_FLOAT -> {
        return parser.getDoubleValue();
      }
      case VALUE_TRUE, VALUE_FALSE -> {
        return parser.getBooleanValue();
      }
      default -> {
        return parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
      }
    }
  }

  private static BadInputException bad(IOException e) {
    String cause =
        e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
    // Jackson goes on to explain its own settings.
    String brief = cause.replaceFirst("(?s)( \\(start marker|, from `|: enable `).*", "");
    return new BadInputException("bad JSON: " + brief.replaceAll("\\p{Cc}", "?"), e);
  }
}
