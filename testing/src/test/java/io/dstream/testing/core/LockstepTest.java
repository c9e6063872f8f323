package io.dstream.testing.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.lockstep.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LockstepTest {
    /** Returns, for each step, the number of rows that each stream has. */
    private static List<List<Integer>> sizes(Join join, int streams) {
        List<List<Integer>> steps = new ArrayList<>();
        while (join.next()) {
            steps.add(IntStream.range(0, streams)
                    .mapToObj(stream -> join.has(stream) ? join.chunk(stream).size() : 0)
                    .toList());
        }
        return steps;
    }

    private static List<List<Integer>> sizes(Source... sources) {
        try (Join join = Join.open("v", sources)) {
            return sizes(join, sources.length);
        }
    }

    @EveryMode
    void eachKeyOfTheFirstStreamMeetsAllItsRowsInTheOthers(Mode mode) {
        Random random = new Random(8);
        List<Type> types = List.of(Type.INT64, Type.UINT8, Type.FLOAT32);
        for (int round = 0; round < 30; round++) {
            List<List<Integer>> keys = new ArrayList<>();
            Source[] sources = new Source[types.size()];
            for (int stream = 0; stream < sources.length; stream++) {
                keys.add(random.ints(random.nextInt(15), 0, 10).sorted().boxed().toList());
                sources[stream] = mode.from(
                        Typed.column(types.get(stream), keys.get(stream).toArray()));
            }

            assertThat(sizes(sources))
                    .isEqualTo(keys.get(0).stream()
                            .distinct()
                            .map(key -> keys.stream()
                                    .map(all -> Collections.frequency(all, key))
                                    .toList())
                            .toList());
        }
    }

    @EveryMode
    void everyTypeIsAKeyAndNullMatchesNothing(Mode mode) {
        for (Typed typed : Typed.all()) {
            assertThat(sizes(mode.from(typed.frame("LHH-")), mode.from(typed.frame("HHH--"))))
                    .as("%s", typed.type())
                    .containsExactly(List.of(1, 0), List.of(2, 3), List.of(1, 0));
        }
    }

    @Test
    void integersWithTheSameBitsButOtherValuesDoNotMatch() {
        assertThat(sizes(Typed.column(Type.INT64, -1, 5), Typed.column(Type.UINT64, 5, Typed.MAX_UINT64)))
                .containsExactly(List.of(1, 0), List.of(1, 1));
    }

    @EveryMode
    void keysMayHaveOtherNamesAndAResetReplays(Mode mode) {
        List<Source> sources = List.of(
                mode.csv("id\na\nb\n"), mode.csv("x,owner\n1,b\n2,b\n3,c\n").segment("x"));

        try (Join join = Join.open(List.of("id", "owner"), sources)) {
            join.next();
            assertThatThrownBy(() -> join.chunk(1)).isInstanceOf(IllegalStateException.class);
            join.next();
            assertThat(join.chunk(1).get("x").asLongs().toArray()).containsExactly(1, 2);
            join.reset();
            assertThat(sizes(join, 2)).containsExactly(List.of(1, 0), List.of(1, 2));
            assertThat(join.next()).isFalse();
        }
    }

    @EveryMode
    void aKeyOutOfOrderIsRefusedEvenAfterTheFirstStreamEnds(Mode mode) {
        assertThatThrownBy(() -> sizes(mode.csv("v\nb\nb\na\n"), mode.csv("v\na\n")))
                .hasMessageStartingWith("row 3, column \"v\" of stream 0: the key \"a\" comes after \"b\"");
        try (Join join = Join.open("v", mode.csv("v\n2\n"), mode.csv("v\n1\n7\n9\n2\n"))) {
            assertThatThrownBy(() -> sizes(join, 2))
                    .hasMessageStartingWith("row 4, column \"v\" of stream 1: the key 2 comes after 9");
            assertThatThrownBy(join::next).hasMessageContaining("comes after 9");
        }
    }

    @Test
    void textAgainstANumberNamesBoth() {
        assertThatThrownBy(() -> sizes(Typed.column(Type.STRING, "1"), Typed.column(Type.INT32, 1)))
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("stream 0, a string", "stream 1, an int32");
        assertThatThrownBy(() -> Join.open("v")).isInstanceOf(PlanException.class);
    }
}
