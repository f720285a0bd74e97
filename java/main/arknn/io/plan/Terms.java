package arknn.io.plan;

import arknn.data.Shape;
import java.util.Arrays;

/**
 * A plan's features. After those that have no names, each is a term: a field's number, or one of
 * its categories or words.
 */
final class Terms {
  /** What a term is to its field. Saved models depend on the order. */
  enum Role {
    NUMBER,
    DECLARED_CATEGORY,
    CATEGORY,
    WORD
  }

  /** Past this many terms, new words and categories share buckets, so that memory stays bounded. */
  static final int MOST_EXACT = 1 << 18;

  private static final int BUCKETS_A_FIELD = 1 << 16;
  private static final int MOST = MOST_EXACT + 2 * BUCKETS_A_FIELD;
  private static final Role[] ROLES = Role.values();

  final Vocabulary vocabulary = new Vocabulary();

  /** The features before the first term. */
  int offset;

  @SuppressWarnings("EnumOrdinal") // Saved models hold these numbers.
  private static int owner(Field field, Role role) {
    return field.id * ROLES.length + role.ordinal();
  }

  int featureCount() {
    return offset + vocabulary.size();
  }

  int fieldOf(int feature) {
    return vocabulary.owner(feature - offset) / ROLES.length;
  }

  Role roleOf(int feature) {
    return ROLES[vocabulary.owner(feature - offset) % ROLES.length];
  }

  /** Adds the feature of a number or a declared category, or of the numbers in a vector. */
  int add(Field field, Role role, int vectorLength) {
    int first = featureCount();
    for (int i = 0; i < Math.max(1, vectorLength); i++) {
      char[] text = (vectorLength == 0 ? "" : "[" + i + "]").toCharArray();
      vocabulary.add(owner(field, role), text, text.length);
    }
    return first;
  }

  /**
   * The feature of a word or a category; if it has none and may not get one, {@link Field#NONE}.
   */
  int feature(Field field, Role role, char[] text, int length, boolean adding) {
    int owner = owner(field, role);
    int term = vocabulary.find(owner, text, length);
    if (term < 0 && vocabulary.size() >= MOST_EXACT) {
      text =
          ("#" + (Vocabulary.hash(owner, text, 0, length) >>> 48) % BUCKETS_A_FIELD).toCharArray();
      length = text.length;
      term = vocabulary.find(owner, text, length);
    }
    if (term < 0 && adding && vocabulary.size() < MOST) {
      term = vocabulary.add(owner, text, length);
    }
    return term < 0 ? Field.NONE : offset + term;
  }

  /** The features of a name's words in a text field; none unless each word has one. */
  int[] spelling(Field field, String name, boolean adding) {
    int[][] words = {{}};
    new WordSplitter()
        .split(
            name,
            (word, length) -> {
              words[0] = Arrays.copyOf(words[0], words[0].length + 1);
              words[0][words[0].length - 1] = feature(field, Role.WORD, word, length, adding);
            });
    return Arrays.stream(words[0]).anyMatch(word -> word == Field.NONE) ? new int[0] : words[0];
  }

  /** Such as "age", "plan=pro", "title:refund" or "embedding[3]". */
  String name(int feature, Field field) {
    Role role = roleOf(feature);
    String link = role == Role.WORD ? ":" : role == Role.CATEGORY ? "=" : "";
    return field.name + link + vocabulary.text(feature - offset);
  }

  /** Tells a learner's shape of its next feature. */
  void extend(Shape shape, Field field) {
    Role role = roleOf(shape.featureCount());
    if (role == Role.WORD) {
      shape.addWord(field.textColumn);
    } else {
      shape.addFeature(role == Role.DECLARED_CATEGORY ? Shape.Kind.CATEGORY : Shape.Kind.NUMBER);
    }
  }
}
