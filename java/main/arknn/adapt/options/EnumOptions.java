package arknn.adapt.options;

import com.github.javacliparser.MultiChoiceOption;

/** MOA's multiple-choice options, from enums. */
public final class EnumOptions {
  private EnumOptions() {}

  /** The choices are the constants in order, with {@code LEAST_WEIGHT} as {@code LeastWeight}. */
  public static MultiChoiceOption of(
      String name, char flag, String purpose, Enum<?> preset, String... descriptions) {
    Enum<?>[] constants = preset.getDeclaringClass().getEnumConstants();
    String[] choices = new String[constants.length];
    int chosen = 0;
    for (int i = 0; i < choices.length; i++) {
      choices[i] = camelCase(constants[i].name());
      chosen = constants[i].equals(preset) ? i : chosen;
    }
    return new MultiChoiceOption(name, flag, purpose, choices, descriptions, chosen);
  }

  public static <E extends Enum<E>> E chosen(MultiChoiceOption option, Class<E> type) {
    return type.getEnumConstants()[option.getChosenIndex()];
  }

  private static String camelCase(String constant) {
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < constant.length(); i++) {
      char letter = constant.charAt(i);
      if (letter != '_') {
        words.append(
            i == 0 || constant.charAt(i - 1) == '_' ? letter : Character.toLowerCase(letter));
      }
    }
    return words.toString();
  }
}
