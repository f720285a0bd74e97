package arknn.bridge.events;

import java.util.Map;

/** An event that was not carried out, and has changed nothing. */
public final class Refusal extends RuntimeException {
  static final int UNKNOWN_ROW = 404;
  static final int TOO_LARGE = 413;
  static final int BAD_EVENT = 422;
  private static final long serialVersionUID = 1L;

  private final int status;

  /** The status is HTTP's, wherever the event came from. */
  Refusal(int status, String cause) {
    super(cause, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.status = status;
  }

  public static Refusal bad(String cause) {
    return new Refusal(BAD_EVENT, cause);
  }

  public int status() {
    return status;
  }

  /** The answer that takes the place of the event's own. */
  public Map<String, Object> answer() {
    return JsonText.object("error", getMessage(), "status", status);
  }
}
