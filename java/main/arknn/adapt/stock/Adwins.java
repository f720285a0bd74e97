package arknn.adapt.stock;

import arknn.state.Archive;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import moa.classifiers.core.driftdetection.ADWIN;

/** Saves and sizes MOA's {@link ADWIN}, whose state is private and so is reached by reflection. */
public final class Adwins {
  private static final List<Field> NUMBERS =
      PrivateFields.all(
          ADWIN.class,
          "mdbldelta mintTime mintClock mdblWidth lastBucketRow TOTAL VARIANCE WIDTH BucketNumber"
              + " Detect numberDetections DetectTwice blnBucketDeleted BucketNumberMAX"
              + " mintMinWinLength");
  private static final Field ROWS = PrivateFields.one(ADWIN.class, "listRowBuckets");
  private static final Field ROW_COUNT = PrivateFields.one(ROWS.getType(), "count");
  private static final Field FIRST_ROW = PrivateFields.one(ROWS.getType(), "head");
  private static final Field NEXT_ROW = PrivateFields.one(FIRST_ROW.getType(), "next");
  private static final List<Field> BUCKETS =
      PrivateFields.all(FIRST_ROW.getType(), "bucketSizeRow bucketTotal bucketVariance");

  private Adwins() {}

  /** Saves {@code adwin}, or ignores it and loads; see {@link Archive}. */
  public static ADWIN persist(Archive archive, ADWIN adwin) {
    ADWIN result = archive.isLoading() ? new ADWIN() : adwin;
    try {
      persistFields(archive, result, NUMBERS);
      Object rows = ROWS.get(result);
      int count = archive.integer(ROW_COUNT.getInt(rows));
      Object row = FIRST_ROW.get(rows);
      for (int i = 0; i < count; i++) {
        persistFields(archive, row, BUCKETS);
        if (archive.isLoading() && i + 1 < count) {
          Method addRow = ROWS.getType().getMethod("addToTail");
          addRow.setAccessible(true);
          addRow.invoke(rows);
        }
        row = NEXT_ROW.get(row);
      }
    } catch (ReflectiveOperationException e) {
      throw PrivateFields.unknownVersion(e);
    }
    return result;
  }

  private static void persistFields(Archive archive, Object owner, List<Field> fields)
      throws IllegalAccessException {
    for (Field field : fields) {
      Object value = field.get(owner);
      if (value instanceof Integer number) {
        field.setInt(owner, archive.integer(number));
      } else if (value instanceof Double number) {
        field.setDouble(owner, archive.real(number));
      } else if (value instanceof Boolean flag) {
        field.setBoolean(owner, archive.flag(flag));
      } else {
        field.set(owner, archive.doubles((double[]) value));
      }
    }
  }
}
