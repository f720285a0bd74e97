package arknn.io.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalsTest {
  private final Decimals decimals = new Decimals('.');

  private void assertAsJdk(String text) {
    assertEquals(Double.parseDouble(text), decimals.parse(text), text);
  }

  @Test
  void randomDigitsGiveTheBitsOfTheJdk() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200_000; trial++) {
      StringBuilder text = new StringBuilder("0".repeat(random.nextInt(3)));
      random.ints(1 + random.nextInt(22), 0, 10).forEach(text::append);
      text.insert(random.nextInt(text.length() + 1), random.nextInt(5) > 0 ? "." : "");
      text.append(random.nextBoolean() ? "" : "e" + (random.nextInt(160) - 80));
      assertAsJdk((random.nextBoolean() ? "-" : "") + text);
    }
  }

  @Test
  void numbersNextToATieRoundAsInTheJdk() {
    Random random = new Random(2);
    for (int trial = 0; trial < 30_000; trial++) {
      double value = Math.scalb(1 + random.nextDouble(), random.nextInt(200) - 100);
      BigDecimal tie = new BigDecimal(value).add(new BigDecimal(Math.ulp(value) / 2));
      assertAsJdk(tie.round(new MathContext(17 + random.nextInt(3))).toString());
      assertAsJdk(Double.toString(value));
    }
  }

  @Test
  void extremes() {
    String numbers =
        "0 -0 +1 .5 5. 0e999 0.0000000000000000000000000 1e999 1e-999 4.9e-324 9007199254740993"
            + " 1.7976931348623157E308 1e99999999999999 18446744073709551616 1E+2";
    for (String text : numbers.split(" ")) {
      assertAsJdk(text);
    }
  }

  @Test
  void otherTextIsNoNumber() {
    for (String text :
        new String[] {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "0x10", "1d", "1 "}) {
      assertEquals(Double.NaN, decimals.parse(text), text);
    }
  }

  @Test
  void theMarkMayBeAComma() {
    assertEquals(-12.5, new Decimals(',').parse("-12,5"));
    assertEquals(0.1, new Decimals(',').parse("0,10000000000000000000001"));
  }
}
