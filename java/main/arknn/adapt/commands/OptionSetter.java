package arknn.adapt.commands;

import arknn.data.BadInputException;
import com.github.javacliparser.AbstractOption;
import com.github.javacliparser.FlagOption;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import com.github.javacliparser.Option;
import com.github.javacliparser.Options;
import java.math.BigDecimal;
import java.util.StringJoiner;
import moa.options.ClassOption;
import moa.options.OptionHandler;

/**
 * Stands in for an option while MOA splits a command, so that a bad value is blamed on its option
 * and a nested command is read by {@link MoaObjects}.
 */
final class OptionSetter extends AbstractOption {
  private static final long serialVersionUID = 1L;

  private final Option option;
  private final transient MoaObjects parser;

  private OptionSetter(Option option, MoaObjects parser) {
    super(option.getName(), option.getCLIChar(), "");
    this.option = option;
    this.parser = parser;
  }

  /** Sets the options of {@code target}, which the user called {@code name}. */
  static void apply(String text, Object target, String name, MoaObjects parser) {
    Option[] options =
        target instanceof OptionHandler handler
            ? handler.getOptions().getOptionArray()
            : new Option[0];
    Options setters = new Options();
    for (Option option : options) {
      setters.addOption(option instanceof FlagOption ? option : new OptionSetter(option, parser));
    }
    try {
      setters.setViaCLIString(text);
    } catch (BadInputException named) {
      throw named;
    } catch (IllegalArgumentException e) {
      String complaint = e.getMessage().replaceFirst("\\.$", "");
      throw new BadInputException(complaint + "; " + name + list(options), e);
    }
  }

  private static String list(Option[] options) {
    StringJoiner valid = new StringJoiner(", ", " takes ", "").setEmptyValue(" has no options");
    String advice = "";
    for (Option option : options) {
      valid.add(title(option));
      if (option instanceof ClassOption && option.getCLIChar() == 'l') {
        advice = "; a nested learner's options go in brackets, as in -l (NAME -x 1)";
      }
    }
    return valid + advice;
  }

  private static String title(Option option) {
    String flag = "-" + option.getCLIChar();
    return flag.equals("-" + option.getName()) ? flag : flag + " (" + option.getName() + ")";
  }

  @Override
  public void setValueViaCLIString(String value) {
    if (option instanceof ClassOption nested && namesAClass(value, nested)) {
      nested.setCurrentObject(parser.build(value, nested.getRequiredType(), true));
      return;
    }
    try {
      option.setValueViaCLIString(value);
    } catch (RuntimeException e) {
      throw refusal(value, e);
    }
    if (option instanceof FloatOption number && Double.isNaN(number.getValue())) {
      throw refusal(value, null);
    }
  }

  private static boolean namesAClass(String value, ClassOption option) {
    return !value.isEmpty()
        && !value.equals(option.getNullString())
        && !value.startsWith(ClassOption.FILE_PREFIX_STRING)
        && !value.startsWith(ClassOption.INMEM_PREFIX_STRING);
  }

  private BadInputException refusal(String value, RuntimeException cause) {
    String wanted;
    if (option instanceof IntOption number) {
      wanted = "a whole number" + bounds(number.getMinValue(), number.getMaxValue(), value);
    } else if (option instanceof FloatOption number) {
      wanted = "a number" + bounds(number.getMinValue(), number.getMaxValue(), value);
    } else if (option instanceof MultiChoiceOption choice) {
      wanted = "one of " + String.join(", ", choice.getOptionLabels());
    } else if (value.isEmpty()) {
      wanted = "a value";
    } else {
      return new BadInputException(title(option) + ": " + MoaObjects.rootCause(cause), cause);
    }
    String given = value.isEmpty() ? "" : ", not '" + value + "'";
    return new BadInputException(title(option) + " needs " + wanted + given, cause);
  }

  /** A bound that only says "any" is left out, unless the value is long enough to pass it. */
  private static String bounds(double least, double most, String value) {
    double any = value.length() < 10 ? Integer.MAX_VALUE : Float.MAX_VALUE;
    return (least > -any ? " from " + plain(least) : "")
        + (most < any ? " up to " + plain(most) : "");
  }

  private static String plain(double number) {
    BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
    return digits.scale() > 0 ? digits.toString() : digits.toPlainString();
  }

  @Override
  public String getDefaultCLIString() {
    return option.getDefaultCLIString();
  }

  @Override
  public String getValueAsCLIString() {
    return option.getValueAsCLIString();
  }
}
