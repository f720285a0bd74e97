package arknn.adapt.stock;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;

/** Reaches the state that MOA's classes keep private. */
final class PrivateFields {
  private PrivateFields() {}

  /** The names are joined by spaces. */
  static List<Field> all(Class<?> owner, String names) {
    return Arrays.stream(names.split(" ")).map(name -> one(owner, name)).toList();
  }

  static Field one(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw unknownVersion(e);
    }
  }

  static Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw unknownVersion(e);
    }
  }

  static LinkageError unknownVersion(ReflectiveOperationException cause) {
    return new LinkageError("this MOA's classes differ from those of MOA 2024.07.0", cause);
  }
}
