package arknn.io.arff;

import arknn.io.table.Column;
import arknn.io.text.Limits;
import arknn.io.text.Lines;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The part of an ARFF file up to and including {@code @data}. */
final class ArffHeader {
  private static final String ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss";

  final List<Column> attributes = new ArrayList<>();
  final Map<Integer, String> datePatterns = new HashMap<>(); // By column.
  String relation = "";

  private final Lines lines;
  private final ArffTokens tokens;

  // Wide files repeat one declaration, such as {0,1}, thousands of times.
  private byte[] lastDeclaration = {};
  private Words lastCategories;

  ArffHeader(Lines lines) {
    this.lines = lines;
    this.tokens = new ArffTokens(lines);
    while (lines.next()) {
      int p = lines.skipBlanks(lines.start);
      if (!ArffTokens.endsLine(lines.bytes[p]) && !declare(lines.skipBlanks(tokens.word(p)))) {
        return;
      }
    }
    throw lines.input.error(lines.number == 0 ? "the file is empty" : "there is no @data line");
  }

  /** Reads the rest of a line whose keyword is the current word. False after {@code @data}. */
  private boolean declare(int p) {
    if (tokens.is("@attribute")) {
      if (attributes.size() == Limits.COLUMNS) {
        throw lines.tooManyColumns();
      }
      attributes.add(attribute(p));
    } else if (tokens.is("@relation")) {
      tokens.word(p);
      relation = tokens.quoted ? tokens.text() : bareRelation(p);
    } else if (!tokens.is("@data")) {
      throw lines.error("expected @relation, @attribute or @data, not " + lines.rest(lines.start));
    } else if (attributes.isEmpty()) {
      throw lines.error("@data comes before any @attribute");
    } else {
      expectEnd(p);
      return false;
    }
    return true;
  }

  /** People leave out the quotes in {@code @relation Scene: -C 6}. */
  private String bareRelation(int from) {
    int to = from;
    while (!ArffTokens.endsLine(lines.bytes[to])) {
      to++;
    }
    return lines.text(from, to).strip();
  }

  private Column attribute(int p) {
    p = lines.skipBlanks(tokens.word(p));
    if (tokens.isEmpty()) {
      throw lines.error("@attribute needs a name and a type");
    }
    String name = tokens.text();
    if (lines.bytes[p] == '{') {
      return Column.nominal(name, categories(name, p));
    }
    int type = p;
    p = lines.skipBlanks(tokens.word(p));
    if (tokens.is("numeric") || tokens.is("real") || tokens.is("integer")) {
      // Weka lets a range such as [0,1] follow, and ignores it.
      expectEnd(lines.bytes[p] == '[' || lines.bytes[p] == '(' ? lines.end : p);
      return Column.of(name, Column.Type.NUMBER);
    }
    if (tokens.is("string")) {
      expectEnd(p);
      return Column.of(name, Column.Type.ANY);
    }
    if (tokens.is("date")) {
      expectEnd(tokens.word(p));
      datePatterns.put(attributes.size(), tokens.isEmpty() ? ISO_DATE : tokens.text());
      return Column.of(name, Column.Type.TIME);
    }
    throw lines.error(
        attributes.size(),
        name,
        "the type must be numeric, {a,b,...}, string or date, not %s (quote a name with spaces)"
            .formatted(lines.rest(type)));
  }

  private Words categories(String name, int brace) {
    byte[] bytes = lines.bytes;
    if (Arrays.equals(lastDeclaration, 0, lastDeclaration.length, bytes, brace, lines.end)) {
      return lastCategories;
    }
    lastDeclaration = Arrays.copyOfRange(bytes, brace, lines.end);
    lastCategories = new Words();
    int p = lines.skipBlanks(brace + 1);
    do {
      p = tokens.separator(tokens.word(p));
      String fault = null;
      if (tokens.isEmpty()) {
        fault = "expected a list of values on one line, as in {a,b,c}";
      } else if (!lastCategories.add(tokens.text())) {
        fault = "the value " + Quoted.text(tokens.text()) + " is declared twice";
      } else if (lastCategories.size() > Limits.CATEGORIES) {
        fault = "there are more values than the limit of " + Limits.CATEGORIES;
      }
      if (fault != null) {
        throw lines.error(attributes.size(), name, fault);
      }
    } while (bytes[p] != '}');
    expectEnd(p + 1);
    return lastCategories;
  }

  /** Weka may end a declaration with a weight, such as {2.0}, which no learner here uses. */
  private void expectEnd(int from) {
    int p = lines.skipBlanks(from);
    if (lines.bytes[p] == '{'
        && lines.text(p, lines.end).matches("\\{\\s*[\\d.eE+-]+\\s*}\\s*(%.*)?")) {
      return;
    }
    if (!ArffTokens.endsLine(lines.bytes[lines.skipBlanks(p)])) {
      throw lines.error("unexpected " + lines.rest(p) + " at the end of the line");
    }
  }
}
