package arknn.state;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Measures the heap that an object holds, on a 64-bit JVM with compressed references, by walking
 * its fields. It needs no agent, so it gives the same figure under MOA, CapyMOA and Flink. The
 * JDK's own classes hide their fields, so strings and collections are sized from their contents.
 */
public final class HeapSize {
  private static final int OBJECT_HEAD = 12;
  private static final int ARRAY_HEAD = 16;
  private static final int REFERENCE = 4;
  private static final int SELDOM_SHARED_BYTES = 1024;
  // An element's share of its collection, with the spare room of a table that grows by steps.
  private static final int LIST_ELEMENT = 5;
  private static final int LINKED_ELEMENT = 24;
  private static final int HASHED_ELEMENT = 40;

  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return Layout.of(type);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(1 << 10));
  private final ArrayDeque<Object> unvisited = new ArrayDeque<>();

  private long bytes;

  private HeapSize() {}

  /** The bytes of {@code root} and of all that it refers to. */
  public static long of(Object root) {
    HeapSize walk = new HeapSize();
    walk.reach(root);
    while (!walk.unvisited.isEmpty()) {
      long own = walk.visit(walk.unvisited.removeLast());
      walk.bytes += own;
    }
    return walk.bytes;
  }

  private void reach(Object object) {
    boolean shared =
        object instanceof Enum
            || object instanceof Class
            || object instanceof ClassLoader
            || object instanceof Thread
            || object instanceof Reference;
    if (object == null || shared) {
      return;
    }
    // Most objects are small arrays that one row owns, and looking them up would double the time.
    long numbers = numberBytes(object);
    if (numbers >= 0 && numbers < SELDOM_SHARED_BYTES) {
      bytes += numbers == 0 ? 0 : array(numbers);
    } else if (seen.add(object)) {
      unvisited.addLast(object);
    }
  }

  /** The bytes of the elements, if it is an array of the usual numbers; or else -1. */
  private static long numberBytes(Object object) {
    if (object instanceof int[] ints) {
      return (long) Integer.BYTES * ints.length;
    } else if (object instanceof float[] floats) {
      return (long) Float.BYTES * floats.length;
    }
    return object instanceof long[] longs ? (long) Long.BYTES * longs.length : -1;
  }

  private long visit(Object object) {
    Class<?> type = object.getClass();
    if (type.isArray()) {
      if (object instanceof Object[] elements) {
        for (Object element : elements) {
          reach(element);
        }
      }
      return array((long) Array.getLength(object) * width(type.getComponentType()));
    }
    Layout layout = LAYOUTS.get(type);
    try {
      for (Field field : layout.references) {
        reach(field.get(object));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return layout.bytes + (layout.hidesReferences ? contents(object) : 0);
  }

  /** What one of the JDK's objects holds besides its own fields. */
  private long contents(Object object) {
    if (object instanceof String text) {
      boolean latin1 = true;
      for (int i = 0; latin1 && i < text.length(); i++) {
        latin1 = text.charAt(i) < 256;
      }
      return array((latin1 ? 1L : 2L) * text.length());
    } else if (object instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        reach(entry.getKey());
        reach(entry.getValue());
      }
      return array((long) HASHED_ELEMENT * map.size());
    } else if (object instanceof Collection<?> elements) {
      for (Object element : elements) {
        reach(element);
      }
      int each = object instanceof LinkedList ? LINKED_ELEMENT : LIST_ELEMENT;
      return array((long) (object instanceof Set ? HASHED_ELEMENT : each) * elements.size());
    }
    return object instanceof BitSet bits ? array(bits.size() / Byte.SIZE) : 0;
  }

  private static long array(long elementBytes) {
    return aligned(ARRAY_HEAD + elementBytes);
  }

  private static long aligned(long bytes) {
    return (bytes + 7) & -8;
  }

  private static int width(Class<?> type) {
    if (type == long.class || type == double.class) {
      return 8;
    } else if (type == short.class || type == char.class) {
      return 2;
    } else if (type == byte.class || type == boolean.class) {
      return 1;
    }
    return type.isPrimitive() ? 4 : REFERENCE;
  }

  private record Layout(long bytes, Field[] references, boolean hidesReferences) {
    static Layout of(Class<?> type) {
      long bytes = OBJECT_HEAD;
      List<Field> references = new ArrayList<>();
      boolean hides = false;
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())) {
            continue;
          }
          bytes += width(field.getType());
          if (field.getType().isPrimitive()) {
            continue;
          }
          if (owner.getModule().isNamed()) {
            hides = true;
          } else {
            field.setAccessible(true);
            references.add(field);
          }
        }
      }
      return new Layout(aligned(bytes), references.toArray(new Field[0]), hides);
    }
  }
}
