package arknn.io.columns;

import arknn.data.BadInputException;
import arknn.io.text.Limits;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** MULAN's label file: flat or nested {@code <label name="...">} elements, each one a label. */
public final class MulanXml {
  private MulanXml() {}

  /**
   * The labels that a file beside the data gives, or null. For {@code birds-test.arff} that is
   * {@code birds-test.xml}, or else {@code birds.xml} if the data has all the columns it names.
   */
  public static Targets beside(Path data, LabelSpec columns) {
    if (data == null) {
      return null;
    }
    String stem = data.getFileName().toString();
    boolean ownName = true;
    for (int cut = stem.length() - 1; cut > 0; cut--) {
      if ("-_. ".indexOf(stem.charAt(cut)) < 0) {
        continue;
      }
      ownName &= stem.charAt(cut) == '.';
      File file = data.resolveSibling(stem.substring(0, cut) + ".xml").toFile();
      List<String> labels = file.isFile() ? labels(file) : List.of();
      if (!labels.isEmpty() && (ownName || labels.stream().allMatch(columns::has))) {
        try {
          return columns.named(labels).as(Targets.Kind.LABELS);
        } catch (BadInputException e) {
          throw new BadInputException(e.getMessage() + " (the labels come from " + file + ")", e);
        }
      }
    }
    return null;
  }

  /** The labels' names; none if the file is XML of another kind. */
  static List<String> labels(File file) {
    if (!file.isFile()) {
      throw new BadInputException(file + ": no such file");
    }
    Collector collector = new Collector();
    // Given the File, the parser would look in the folder where the JVM started, not Python's.
    try (InputStream bytes = new FileInputStream(file)) {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      // A DTD could read other files or expand without end.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("jdk.xml.maxElementDepth", Integer.toString(Limits.XML_DEPTH));
      parser.parse(bytes, collector);
    } catch (SAXParseException e) {
      throw new BadInputException(
          "%s, line %d, column %d: %s"
              .formatted(file, e.getLineNumber(), e.getColumnNumber(), e.getMessage()),
          e);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
    return collector.names;
  }

  private static final class Collector extends DefaultHandler {
    final List<String> names = new ArrayList<>();
    private String root;

    @Override
    public void startElement(String uri, String element, String qualified, Attributes attributes)
        throws SAXException {
      root = root == null ? element : root;
      if (root.equals("labels") && element.equals("label")) {
        String name = attributes.getValue("name");
        if (name == null) {
          throw new SAXException("a <label> has no name");
        }
        names.add(name);
      }
    }
  }
}
