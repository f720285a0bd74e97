package arknn.codegen;

import arknn.bridge.Catalog;
import com.github.javacliparser.FlagOption;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import com.github.javacliparser.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;
import moa.options.ClassOption;

/** Writes a typed Python class for each short name, so that options are declared only in Java. */
public final class PythonClasses {
  /** MOA's classes spell these in several ways; one keyword lets a learner replace another. */
  private static final Map<String, String> KEYWORDS =
      Map.of(
          "limit", "window_size",
          "max_window_size", "window_size",
          "random_seed_option", "random_seed");

  private static final String COLUMNS_HELP =
      "        columns: The kinds of any columns that are not to be guessed, by their names.";

  private PythonClasses() {}

  public static void main(String[] args) throws IOException {
    List<Catalog.Entry> entries = Catalog.entries();
    String module =
        """
        \"""The learners. Generated from their MOA options when the jars are built.\"""

        from collections.abc import Mapping
        from typing import Literal

        from .base import Learner
        from .parameters import Option

        __all__ = [%s]
        %s\
        """
            .formatted(
                join(entries, ", ", entry -> quoted(entry.name())),
                join(entries, "", PythonClasses::pythonClass));
    Files.writeString(Path.of(args[0]), module);
  }

  private static String pythonClass(Catalog.Entry entry) {
    Classifier classifier = Catalog.create(entry.name());
    List<Option> options = Arrays.asList(classifier.getOptions().getOptionArray());
    return """


    class %s(Learner):
        \"""%s: %s.
    %s
        \"""

        _java_class = %s
        _multi_label = %s
        _river_kinds = (%s)
        _options = {%s}

        def __init__(self, *, %scolumns: Mapping[str, str] | None = None) -> None:
            super().__init__(columns)
    %s\
    """
        .formatted(
            entry.name(),
            entry.name(),
            escaped(entry.summary()),
            "\n    Args:\n" + join(options, "", option -> document(option) + "\n") + COLUMNS_HELP,
            quoted(classifier.getClass().getName()),
            classifier instanceof MultiLabelLearner ? "True" : "False",
            riverKinds(entry, classifier),
            join(options, ", ", PythonClasses::spelling),
            join(options, "", option -> parameter(option) + ", "),
            join(options, "", o -> "        self.%1$s = %1$s\n".formatted(keyword(o))));
  }

  /** River's metrics and wrappers go by these. Only ARkNNPlus is meant for both kinds of data. */
  private static String riverKinds(Catalog.Entry entry, Classifier classifier) {
    boolean multiLabel = classifier instanceof MultiLabelLearner;
    return (multiLabel ? "\"MultiLabelClassifier\"," : "")
        + (!multiLabel || entry.name().equals("ARkNNPlus") ? "\"Classifier\"," : "");
  }

  private static String keyword(Option option) {
    return KEYWORDS.getOrDefault(snakeName(option), snakeName(option));
  }

  private static String snakeName(Option option) {
    return option
        .getName()
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\\W+", "_")
        .toLowerCase(Locale.ROOT);
  }

  private static String spelling(Option option) {
    return "%s: Option(%s, %s)"
        .formatted(
            quoted(keyword(option)), quoted("" + option.getCLIChar()), quoted(snakeName(option)));
  }

  private static String parameter(Option option) {
    String value = Objects.requireNonNullElse(option.getValueAsCLIString(), "");
    String typeAndDefault = "str = " + quoted(value);
    if (option instanceof IntOption) {
      typeAndDefault = "int = " + value;
    } else if (option instanceof FloatOption) {
      typeAndDefault = "float = " + value;
    } else if (option instanceof FlagOption flag) {
      typeAndDefault = "bool = " + (flag.isSet() ? "True" : "False");
    } else if (option instanceof MultiChoiceOption choice) {
      String labels = join(Arrays.asList(choice.getOptionLabels()), ", ", PythonClasses::quoted);
      typeAndDefault = "Literal[%s] = %s".formatted(labels, quoted(value));
    } else if (option instanceof ClassOption) {
      typeAndDefault = "Learner | " + typeAndDefault;
    }
    return keyword(option) + ": " + typeAndDefault;
  }

  private static String document(Option option) {
    String text =
        "%s (-%s): %s".formatted(keyword(option), option.getCLIChar(), option.getPurpose());
    if (option instanceof MultiChoiceOption choice) {
      String[] labels = choice.getOptionLabels();
      String[] meanings = choice.getOptionDescriptions();
      text +=
          join(
              IntStream.range(0, labels.length).boxed().toList(),
              "",
              i -> "\n            '%s': %s".formatted(labels[i], meanings[i]));
    }
    return "        " + escaped(text);
  }

  private static String quoted(String text) {
    return '"' + escaped(text) + '"';
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  private static <T> String join(List<T> items, String separator, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(separator));
  }
}
