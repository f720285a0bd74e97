package arknn.eval;

import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.data.Schema;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Random;

/** Labels arrive some time after their row's own, or at a time that the row gives. */
public final class TimedDelay implements Delay {
  /** As seconds since 1970 this is past the year 5000, so such a time is in a finer unit. */
  private static final double TOO_MANY_SECONDS = 1e11;

  /**
   * The bounds of a delay, between which any is as likely.
   *
   * @param inSeconds false if they are in the time column's own unit
   */
  public record Span(double least, double most, boolean inSeconds) {}

  private final Schema schema;
  private final String timeColumn;
  private final Span span;
  private final String arrivalColumn;
  private long number;
  private double latest = Double.NEGATIVE_INFINITY;

  /** The rows carry the columns. One of {@code span} and {@code arrivalColumn} is null. */
  public TimedDelay(Schema schema, String timeColumn, Span span, String arrivalColumn) {
    this.schema = schema;
    this.timeColumn = timeColumn;
    this.span = span;
    this.arrivalColumn = arrivalColumn;
  }

  @Override
  public double timeOf(long number, Row row) {
    this.number = number;
    String text = cell(row, timeColumn);
    if (text == null) {
      throw refusal(timeColumn, "there is no time");
    }
    double time = parse(text, timeColumn);
    if (time < latest) {
      throw refusal(timeColumn, text + " is before the previous row's time; sort the rows by it");
    }
    latest = time;
    return time;
  }

  /** A row with no time of arrival gets its labels only after the last row. */
  @Override
  public double arrival(double time, Row row, Random random) {
    if (span != null) {
      return time + span.least + random.nextDouble() * (span.most - span.least);
    }
    String text = cell(row, arrivalColumn);
    return text == null ? Double.POSITIVE_INFINITY : parse(text, arrivalColumn);
  }

  private String cell(Row row, String column) {
    return row.cell(schema.carried().indexOf(column));
  }

  private double parse(String text, String column) {
    boolean isDate = text.length() >= 10 && text.charAt(4) == '-';
    double time;
    try {
      time = isDate ? epochSeconds(text) : Double.parseDouble(text);
    } catch (DateTimeException | NumberFormatException e) {
      time = Double.NaN;
    }
    if (!Double.isFinite(time)) {
      throw refusal(column, "'" + text + "' is neither a number nor a time like 2024-05-31 17:00");
    }
    if (span != null && isDate && !span.inSeconds && span.most > 0) {
      throw refusal(column, "it holds dates, so the delay needs a unit: s, min, h, d or w");
    }
    if (span != null && !isDate && span.inSeconds && time > TOO_MANY_SECONDS) {
      throw refusal(column, "it does not count seconds, so give the delay in its unit, bare");
    }
    return time;
  }

  /** ISO 8601, also with a space before the time. Without a zone it is taken as UTC. */
  private static double epochSeconds(String text) {
    if (text.length() == 10) {
      return (double) LocalDate.parse(text).toEpochSecond(LocalTime.MIN, ZoneOffset.UTC);
    }
    TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.replaceFirst(" ", "T"));
    ZoneOffset offset =
        time.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(time) : ZoneOffset.UTC;
    LocalDateTime local = LocalDateTime.from(time);
    return (double) local.toEpochSecond(offset) + local.get(ChronoField.MICRO_OF_SECOND) / 1e6;
  }

  private BadInputException refusal(String column, String cause) {
    return new BadInputException(
        "%s, row %d, column '%s': %s".formatted(schema.name(), number + 1, column, cause));
  }
}
