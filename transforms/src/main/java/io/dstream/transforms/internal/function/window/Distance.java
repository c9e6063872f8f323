package io.dstream.transforms.internal.function.window;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * A distance along a column of times or numbers.
 *
 * @param length the distance, in seconds if it is a duration
 * @param isDuration whether it is for times rather than numbers
 */
public record Distance(BigDecimal length, boolean isDuration) implements Serializable {
    private static final int NANO_DIGITS = 9;

    public Distance {
        if (length.signum() < 0) {
            throw new PlanException("A gap, a span or a limit must not be negative.");
        }
    }

    /** Returns a length of time. */
    public static Distance of(Duration length) {
        BigDecimal seconds = BigDecimal.valueOf(length.toSeconds());
        return new Distance(seconds.add(BigDecimal.valueOf(length.toNanosPart(), NANO_DIGITS)), true);
    }

    /** Returns a number, or a duration such as {@code 5m}. */
    public static Distance parse(String text) {
        try {
            return new Distance(new BigDecimal(text.strip()), false);
        } catch (NumberFormatException notANumber) {
            byte[] spelt = text.strip().getBytes(StandardCharsets.UTF_8);
            for (TickUnit unit : TickUnit.values()) {
                ValueParser parser = new ValueParser(Type.DURATION.withUnit(unit));
                if (parser.parse(spelt, 0, spelt.length)) {
                    return of(Duration.ofSeconds(unit.seconds(parser.longValue()), unit.nanos(parser.longValue())));
                }
            }
            throw new PlanException("A gap, a span or a limit must be a number, or a duration of fixed length such as"
                    + " 30s, 5m or 30d, not " + Messages.quote(text) + ".");
        }
    }

    @Override
    public String toString() {
        return isDuration ? length.stripTrailingZeros().toPlainString() + "s" : length.toString();
    }
}
