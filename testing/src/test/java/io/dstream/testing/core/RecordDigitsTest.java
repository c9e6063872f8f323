package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.RecordSource;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.testing.Contract;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordDigitsTest {
    private static final Instant FINE = Instant.parse("2024-01-01T00:00:00.123456789Z");

    private record Price(BigDecimal v) {}

    private record Event(Instant at) {}

    private record Times(LocalTime time, LocalDateTime local, Duration span, List<Event> events, Price price) {}

    private static Source prices(String... texts) {
        return RecordSource.of(
                Price.class,
                Stream.of(texts).map(BigDecimal::new).map(Price::new).toList());
    }

    private static <R extends Record> RecordSource<R> streamed(Class<R> type, int count, IntFunction<R> record) {
        return RecordSource.ofStreams(type, () -> IntStream.range(0, count).mapToObj(record));
    }

    private static String typeOf(Source source) {
        return source.schema().field(0).type().toString();
    }

    @Test
    void decimalsKeepTheLargestScaleAmongThem() {
        assertThat(prices("10.50", "-0.01").records(Price.class))
                .containsExactly(new Price(new BigDecimal("10.50")), new Price(new BigDecimal("-0.01")));
        assertRows(prices("1E+3", "0.5", "0.125"), "v\n1000.000\n0.500\n0.125\n");
        assertRows(prices("1E+37"), "v\n1" + "0".repeat(37) + "\n");
        assertRows(prices("-1E-30"), "v\n-0." + "0".repeat(29) + "1\n");
    }

    @Test
    void zerosThatThereIsNoRoomForAreDroppedButNoOtherDigit() {
        assertThat(typeOf(prices("1E+35", "0.5000").memCopy())).isEqualTo("decimal(38,2)");
        assertThatThrownBy(prices("1E+35", "0.001")::memCopy).hasMessageContainingAll("row 2", "0.001");
    }

    @Test
    void timesCountNanosecondsOnlyIfOneNeedsThem() {
        List<Event> late = new ArrayList<>(IntStream.range(0, 5000)
                .mapToObj(row -> new Event(Instant.EPOCH))
                .toList());
        Source events = RecordSource.of(Event.class, late);
        assertThat(typeOf(events)).isEqualTo("instant");

        late.add(new Event(FINE));

        assertThat(events.records(Event.class).toList()).isEqualTo(late);
        assertRows(
                RecordSource.of(Event.class, List.of(new Event(Instant.parse("9999-12-31T00:00:00Z")))),
                "at\n9999-12-31T00:00:00Z\n");
    }

    @Test
    void everyClassOfTimeKeepsItsDigitsAtAnyDepth() {
        Times times = new Times(
                LocalTime.MAX,
                LocalDateTime.parse("1969-01-01T00:00:00.000000001"),
                Duration.ofNanos(-1),
                List.of(new Event(Instant.EPOCH), new Event(FINE)),
                new Price(new BigDecimal("1.0")));

        assertThat(streamed(Times.class, 1, row -> times).records(Times.class)).containsExactly(times);
    }

    @Test
    void aLongStreamTakesItsTypesFromItsStartAndLosesNothingLater() {
        assertThat(typeOf(streamed(Price.class, 3000, row -> new Price(BigDecimal.valueOf(row, 2)))))
                .isEqualTo("decimal(38,2)");
        assertThat(typeOf(streamed(Price.class, 3000, row -> new Price(BigDecimal.valueOf(row, row % 2)))))
                .isEqualTo("decimal(38,18)");
        assertThat(typeOf(streamed(Event.class, 3000, row -> new Event(row < 2000 ? null : FINE))
                        .memCopy()))
                .isEqualTo("instant(ns)");

        RecordSource<Price> finerLater =
                streamed(Price.class, 3000, row -> new Price(BigDecimal.valueOf(1, row / 2000)));
        assertThatThrownBy(finerLater::memCopy).hasMessageContainingAll("row 2001", "withType");
        assertThat(finerLater.withType("v", Type.decimal(2, 1)).memCopy().numObs())
                .isEqualTo(3000);
    }

    @Test
    void theSampleIsPartOfTheFirstPassAndItsStreamIsAlwaysClosed() {
        AtomicInteger opened = new AtomicInteger();
        AtomicInteger closed = new AtomicInteger();
        List<Event> events = IntStream.range(0, 1500)
                .mapToObj(row -> new Event(FINE.plusNanos(row)))
                .toList();
        Source source = RecordSource.ofStreams(Event.class, () -> {
            opened.incrementAndGet();
            return events.stream().onClose(closed::incrementAndGet);
        });

        assertThat(source.records(Event.class).toList()).isEqualTo(events);
        assertThat(opened).hasValue(1);
        assertThatThrownBy(Pipeline.from(source).select("nothing")::memCopy).hasMessageContaining("No column");
        assertThat(typeOf(source)).isEqualTo("instant(ns)");
        assertThat(closed).hasValue(opened.get());
        Contract.checkSource(streamed(Event.class, 5, events::get));
    }

    @Test
    void aStreamMayBeEndlessOrFailAfterTheRowsThatAreWanted() {
        Source endless = RecordSource.ofStreams(Event.class, () -> Stream.generate(() -> new Event(FINE)));
        Source failing = streamed(Price.class, 9, row -> new Price(BigDecimal.valueOf(6 / (3 - row))));

        assertRows(Pipeline.from(endless).head(1), "at\n" + FINE + "\n");
        assertRows(Pipeline.from(failing).head(2), "v\n2\n3\n");
        assertThatThrownBy(failing::memCopy).isInstanceOf(ArithmeticException.class);
    }
}
