package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.transforms.reshape.Resampling;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Checks {@code truncate} and {@code resample} against a walk, minute by minute, across changes of clock. */
class PeriodsInZonesTest {
    private static final int DAY = 24 * 60;
    private static final int[] MINUTES = {15, 45, 60, 90, 120, 360, DAY};

    @Test
    void anHourThatTheClocksFallIntoStartsAtTheChange() {
        DataFrame input = frameOf(Type.INSTANT, Instant.parse("2005-10-30T02:35:00Z"));

        assertThat(rows(input, rows -> rows.mutate("x = truncate(x, '1h', 'America/St_Johns')")))
                .containsExactly("x", "2005-10-30T02:31:00Z");
    }

    @Test
    void oddChangesOfClock() {
        for (String change : List.of(
                "America/St_Johns 2005-10",
                "America/St_Johns 2005-03",
                "America/Goose_Bay 1988-10",
                "Australia/Lord_Howe 2024-03",
                "Australia/Lord_Howe 2024-09",
                "Pacific/Chatham 2024-03",
                "Pacific/Apia 2011-12",
                "Pacific/Kwajalein 1969-09",
                "America/Havana 2024-10",
                "Antarctica/Troll 2150-10")) {
            String[] parts = change.split(" ", 2);
            for (int minutes : MINUTES) {
                checkNextChange(ZoneId.of(parts[0]), Instant.parse(parts[1] + "-01T00:00:00Z"), minutes);
            }
        }
    }

    @Test
    void aChangeOfEachZone() {
        Random random = new Random(1);
        for (String zone : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            if (zone.contains("/")) {
                // Since 1973 all offsets are whole minutes.
                Instant from = Instant.ofEpochSecond(random.nextLong(400_000_000, 1_700_000_000));
                checkNextChange(ZoneId.of(zone), from, MINUTES[random.nextInt(MINUTES.length)]);
            }
        }
    }

    private static void checkNextChange(ZoneId zone, Instant from, int length) {
        ZoneRules rules = zone.getRules();
        ZoneOffsetTransition change = rules.nextTransition(from);
        if (change == null) {
            return;
        }
        List<Instant> times = new ArrayList<>();
        List<Instant> starts = new ArrayList<>();
        Map<Long, Instant> periods = new HashMap<>();
        for (int minute = -3 * DAY; minute < DAY; minute++) {
            Instant time = change.getInstant().plusSeconds(minute * 60L);
            long reading = (time.getEpochSecond() + rules.getOffset(time).getTotalSeconds()) / 60;
            long period = Math.floorDiv(reading, length);
            if (length < DAY && (reading % length == 0 || !periods.containsKey(period))) {
                periods.clear();
            }
            periods.putIfAbsent(period, time);
            if (minute > -DAY) {
                times.add(time);
                starts.add(periods.get(period));
            }
        }
        Pipeline rows = Pipeline.from(frameOf(Type.INSTANT, times.toArray()));
        Pipeline ends = Pipeline.from(frameOf(Type.INSTANT, times.get(0), times.get(times.size() - 1)));
        Resampling every = Resampling.of("x", length + "m").zone(zone.getId());

        assertThat(values(
                        rows.mutate("x = truncate(x, '" + length + "m', '" + zone + "')")
                                .memCopy(),
                        "x"))
                .as("%s, %d minutes, %s", zone, length, change)
                .isEqualTo(starts);
        assertThat(values(ends.resample(every, "n = count()").memCopy(), "x"))
                .as("empty periods of %s, %d minutes, %s", zone, length, change)
                .isEqualTo(List.copyOf(new TreeSet<>(starts)));
    }
}
