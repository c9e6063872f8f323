package io.dstream.sources.parquet;

import static io.dstream.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.DstreamException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.text.Words;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The timestamps of Impala, Hive and Spark: nanoseconds of the day, and a Julian day. No unit of ours holds them all. */
final class Int96 {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long SAMPLE_BYTES = 1 << 16;

    private Int96() {}

    /** Returns microseconds, which reach the year 9999, unless the first values of some column need more digits. */
    static TickUnit unitOf(OpenFile file, Footer inMicros) {
        for (Leaf leaf : inMicros.leaves()) {
            if (leaf.storage().form() == Storage.Form.INT96 && inMicros.rows() > 0) {
                try (LeafReader sample =
                        new LeafReader(file, leaf, inMicros.groups(), Memory.forSample(SAMPLE_BYTES))) {
                    sample.fill(new Piece(leaf));
                } catch (DstreamException unreadable) {
                    // Where the cause is another, it is reported if and when the column is read.
                    return TickUnit.NANOS;
                }
            }
        }
        return TickUnit.MICROS;
    }

    static long ticks(byte[] bytes, int start, TickUnit unit, @Nullable HybridCalendar calendar) {
        long nanosOfDay = Words.read(bytes, start);
        long day = (Words.read(bytes, start + Integer.BYTES) >> Integer.SIZE) - JULIAN_DAY_OF_1970;
        long seconds = day * SECONDS_PER_DAY + TickUnit.NANOS.seconds(nanosOfDay);
        seconds = calendar == null ? seconds : calendar.rebaseSecond(seconds);
        int nanos = TickUnit.NANOS.nanos(nanosOfDay);
        if (!unit.holds(seconds, nanos)) {
            throw Fault.misfit("the INT96 timestamp " + Instant.ofEpochSecond(seconds, nanos) + " does not fit "
                    + Type.TIMESTAMP.withUnit(unit).withArticle() + ", which the first rows suggested");
        }
        return unit.ticks(seconds, nanos);
    }
}
