package arknn.adapt.commands;

import arknn.data.BadInputException;
import java.util.Map;
import moa.classifiers.MultiClassClassifier;
import moa.classifiers.MultiLabelClassifier;
import moa.options.OptionHandler;
import moa.tasks.MainTask;
import moa.tasks.Task;

/**
 * Makes MOA objects from command strings, and turns MOA's complaints into one message. Unlike MOA's
 * parser it finds our classes even if their jar joined the class path after the JVM started.
 */
public final class MoaObjects {
  private final Map<String, String> shortNames;

  /**
   * A parser that also knows short names, at any depth of a command.
   *
   * @param shortNames MOA's name for the class that each stands for; after a comma may follow the
   *     one for single-label tasks
   */
  public MoaObjects(Map<String, String> shortNames) {
    this.shortNames = shortNames;
  }

  /**
   * Parses a command without preparing its object.
   *
   * @param kind what the user calls such an object, such as "stream"
   */
  public static <T> T create(String command, Class<T> type, String kind) {
    return new MoaObjects(Map.of()).parse(command, type, kind);
  }

  /** As {@link #create}, with the short names. */
  public <T> T parse(String command, Class<T> type, String kind) {
    try {
      return type.cast(build(command, type, false));
    } catch (RuntimeException | LinkageError e) {
      throw new BadInputException("bad %s '%s': %s".formatted(kind, command, rootCause(e)), e);
    }
  }

  /** An option's value may also be a task that yields the object. */
  Object build(String command, Class<?> type, boolean orTask) {
    String text = command.replace('\t', ' ').replace('\r', ' ').replace('\n', ' ').strip();
    if (text.startsWith("(") && text.endsWith(")")) {
      text = text.substring(1, text.length() - 1).strip();
    }
    int end = text.indexOf(' ') < 0 ? text.length() : text.indexOf(' ');
    String name = text.substring(0, end);
    Class<?> found = ClassNames.find(name, type, shortNames);
    if (!type.isAssignableFrom(found) && !(orTask && Task.class.isAssignableFrom(found))) {
      throw new BadInputException(name + " is no " + type.getSimpleName() + advice(found, type));
    }
    Object made = instantiate(found, name);
    if (made instanceof MainTask task) {
      TaskDefaults.beforeOptions(task, this);
    }
    if (end < text.length()) {
      OptionSetter.apply(text.substring(end), made, name, this);
    }
    if (made instanceof MainTask task) {
      TaskDefaults.afterOptions(task);
    }
    return made;
  }

  private static String advice(Class<?> found, Class<?> wanted) {
    if (wanted == MultiClassClassifier.class
        && MultiLabelClassifier.class.isAssignableFrom(found)) {
      return "; it is multi-label, for EvaluatePrequentialMultiLabel";
    }
    if (wanted == MultiLabelClassifier.class
        && MultiClassClassifier.class.isAssignableFrom(found)) {
      return "; it is single-label, for EvaluatePrequential";
    }
    return "";
  }

  private static Object instantiate(Class<?> found, String name) {
    try {
      return found.getConstructor().newInstance();
    } catch (NoSuchMethodException | InstantiationException | IllegalAccessException e) {
      throw new BadInputException(name + " is a base class, which cannot be used itself", e);
    } catch (ReflectiveOperationException e) {
      throw new BadInputException(name + " cannot be made: " + rootCause(e), e);
    }
  }

  public static void prepare(OptionHandler handler, String command) {
    try {
      handler.prepareForUse();
    } catch (RuntimeException | LinkageError e) {
      throw new BadInputException("cannot use '%s': %s".formatted(command, rootCause(e)), e);
    }
  }

  /** The innermost message, which is where MOA says what is wrong. */
  public static String rootCause(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null && !(root instanceof BadInputException)) {
      root = root.getCause();
    }
    if (root instanceof NumberFormatException) {
      return "expected a number (" + root.getMessage() + ")";
    }
    String message = root.getMessage() == null ? root.toString() : root.getMessage();
    boolean absent =
        root instanceof ClassNotFoundException
            || root instanceof NoClassDefFoundError
            || message.startsWith("Class not found: ");
    return absent ? "it needs a library that is not installed (" + message + ")" : message;
  }
}
