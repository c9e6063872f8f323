package io.dstream.testing.operator.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.segment.Segments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReturningKeysTest {
    private static final int MANY = 300_000;

    @EveryMode
    void theFirstKeyThatComesBackIsNamedWithItsRemedy(Mode mode) {
        mode.csv("k,v\na,1\na,2\nb,10\na,3\nb,30\n")
                .segment("k")
                .diffChunk("v", 1)
                .memCopy();

        assertThat(mode.notices()).singleElement().asString().contains("row 4", "\"a\" comes back", "sort k");
    }

    @EveryMode
    void aKeyOfAnyTypeIsKnownAgain(Mode mode) {
        for (Typed typed : Typed.all()) {
            assertThat(notices(mode.from(typed.frame("LL-HH")).segment("v"))).isEmpty();
            assertThat(notices(mode.from(typed.frame("-LHL")).segment("v"))).hasSize(1);
            assertThat(notices(mode.from(typed.frame("L-H-")).segment("v"))).hasSize(1);
        }
    }

    @EveryMode
    void pausesPartsOfKeysAndSecondPassesAreNoReturn(Mode mode) {
        Pipeline rows = mode.csv("a,b,t\n1,2,0\n1,2,50\n2,1,0\n1,1,0\n0,0,0\n,0,0\n0,,0\n");

        try (Dstream cursor = rows.segment(Segments.by("a", "b").gap("t", 5)).open()) {
            for (int pass = 0; pass < 2; pass++, cursor.reset()) {
                while (cursor.next()) {
                    assertThat(mode.notices()).isEmpty();
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "n * 7919 % 1000003", "concat('customer number ', n)", "n / 8"})
    void manyKeysGiveANoticeOnlyIfSomeComeBack(String key) {
        assertThat(noticesAfterMany(key, LongStream.empty())).isEmpty();
        assertThat(noticesAfterMany(key, LongStream.of(0))).hasSize(1);
        assertThat(noticesAfterMany(key, LongStream.of(MANY - 5))).hasSize(1);
        assertThat(noticesAfterMany(key, LongStream.range(MANY / 2, MANY / 2 + 200)))
                .hasSize(1);
    }

    private static List<String> noticesAfterMany(String key, LongStream again) {
        long[] numbers = LongStream.concat(LongStream.range(0, MANY), again).toArray();
        return notices(Pipeline.from(DataFrame.builder().add("n", numbers).build())
                .mutate("k = " + key)
                .segment("k"));
    }

    private static List<String> notices(Pipeline rows) {
        List<String> notices = new ArrayList<>();
        rows.with(Settings.defaults().withNotices(notices::add)).memCopy();
        return notices;
    }
}
