package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.internal.text.Messages;
import io.dstream.internal.time.ZoneNames;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Operand;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The offsets of a time zone, in seconds. {@link ZoneRules} needs an object for each question, so this keeps the span
 * between two changes that the latest row fell in, and a table of all spans up to 2100. Not for use by two threads.
 */
final class ZoneOffsets {
    /** Stands for the offset of a clock reading that the zone skips or repeats. */
    static final int NOT_JUST_ONE = Integer.MIN_VALUE;

    private static final String EXAMPLE = "Europe/Paris";
    private static final long TABLE_END = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond();
    private static final long MAX_OFFSET = ZoneOffset.MAX.getTotalSeconds();

    private final ZoneId id;
    private final ZoneRules rules;

    /** Where each span starts, and last where the table ends. */
    private final long[] bounds;

    private final int[] offsets;

    private long spanStart;
    private long spanEnd;
    private int spanOffset;

    private long latestReading = Long.MIN_VALUE;
    private int latestReadingOffset;

    private ZoneOffsets(ZoneId id) {
        this.id = id;
        this.rules = id.getRules();
        LongStream.Builder changes = LongStream.builder().add(Instant.MIN.getEpochSecond());
        ZoneOffsetTransition change = rules.nextTransition(Instant.MIN);
        while (change != null && change.toEpochSecond() < TABLE_END) {
            changes.add(change.toEpochSecond());
            change = rules.nextTransition(change.getInstant());
        }
        bounds = changes.add(change == null ? Long.MAX_VALUE : change.toEpochSecond())
                .build()
                .toArray();
        offsets = Arrays.stream(bounds, 0, bounds.length - 1)
                .mapToInt(this::askRules)
                .toArray();
    }

    /** Returns the zone that an argument names. */
    static ZoneOffsets of(CallArguments call, int index) {
        String name = call.constantText(index, "zone", EXAMPLE);
        String meanings = ZoneNames.meaningsAllYear(name);
        if (meanings != null) {
            throw new PlanException("The time zone " + Messages.quote(name) + " may mean " + meanings
                    + ". Name the one that you mean.");
        }
        ZoneId id = ZoneNames.find(name);
        if (id == null) {
            throw new PlanException(Diagnostic.of("No time zone " + Messages.quote(name) + ". Write one as '" + EXAMPLE
                            + "', 'UTC' or '+02:00', in that letter case.")
                    .as(PlanException.Kind.UNKNOWN_NAME)
                    .about(name));
        }
        return new ZoneOffsets(id);
    }

    /** Returns the fault of a call on an instant that lacks a zone after the other arguments. */
    static PlanException missingFrom(CallArguments call, String otherArguments) {
        return Operand.fault(
                call.get(0).describe() + " has no date or clock reading without a time zone. Write " + call.function()
                        + "(" + otherArguments + ", 'UTC'), or name another such as '" + EXAMPLE + "'.",
                call.get(0));
    }

    /** Returns the offset at an instant. */
    int offsetAt(long epochSecond) {
        if (epochSecond < spanStart || epochSecond >= spanEnd) {
            int found = Arrays.binarySearch(bounds, epochSecond);
            int span = found >= 0 ? found : -found - 2;
            if (span == offsets.length) {
                return askRules(epochSecond);
            }
            spanStart = bounds[span];
            spanEnd = bounds[span + 1];
            spanOffset = offsets[span];
        }
        return spanOffset;
    }

    /** Returns what the clocks show at an instant, in its ticks, and throws if that overflows. */
    long reading(long instant, TickUnit unit) {
        return Math.addExact(instant, offsetAt(unit.seconds(instant)) * unit.perSecond());
    }

    /** Returns when the offset at an instant came into force, which may be {@link Instant#MIN}. */
    long latestChange(long epochSecond) {
        offsetAt(epochSecond);
        return epochSecond >= spanStart && epochSecond < spanEnd
                ? spanStart
                : rules.previousTransition(Instant.ofEpochSecond(epochSecond, 1))
                        .toEpochSecond();
    }

    /** Returns the offset of a clock reading, given in seconds from 1970, or {@link #NOT_JUST_ONE}. */
    int offsetOfReading(long reading) {
        int offset = offsetAt(reading);
        if (reading - MAX_OFFSET >= spanStart && reading + MAX_OFFSET < spanEnd) {
            return offset;
        }
        if (reading != latestReading) {
            List<ZoneOffset> valid = rules.getValidOffsets(clock(reading));
            latestReading = reading;
            latestReadingOffset = valid.size() == 1 ? valid.get(0).getTotalSeconds() : NOT_JUST_ONE;
        }
        return latestReadingOffset;
    }

    /** Returns the change of offset that skips or repeats a clock reading. */
    ZoneOffsetTransition changeAt(long reading) {
        return rules.getTransition(clock(reading));
    }

    private int askRules(long epochSecond) {
        return rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    private static LocalDateTime clock(long reading) {
        return LocalDateTime.ofEpochSecond(reading, 0, ZoneOffset.UTC);
    }

    @Override
    public String toString() {
        return id.getId();
    }
}
