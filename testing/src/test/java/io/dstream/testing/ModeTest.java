package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.testing.fixture.Typed;
import io.dstream.testing.internal.ChunkOverwriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ModeTest {
    @Test
    void everyChunkSizeMeetsOneAndFourThreadsAndPushdownOnAndOff() {
        Map<Integer, List<Mode>> bySize = Mode.all().stream().collect(Collectors.groupingBy(Mode::chunkSize));

        assertThat(bySize).containsOnlyKeys(1, 2, 3, 7, Source.DEFAULT_CHUNK_SIZE);
        for (List<Mode> modes : bySize.values()) {
            assertThat(modes).extracting(mode -> mode.settings().threads()).contains(1, 4);
            assertThat(modes).extracting(mode -> mode.settings().pushdown()).contains(true, false);
        }
    }

    @Test
    void anOverwritingSourceRuinsWhatIsKeptWithoutACopy() {
        for (Typed typed : Typed.all()) {
            Source source = ChunkOverwriter.source(typed.frame("HL").chunkSize(1));
            try (Dstream scan = Driver.scan(source)) {
                scan.next();
                Column kept = scan.get("v");
                Column copied = kept.copy();
                scan.next();

                assertThat(Typed.objects(copied)).containsExactly(typed.high());
                assertThat(kept.sameKey(0, copied, 0)).as("%s", typed.type()).isFalse();
            }
        }
    }

    @EveryMode
    void noticesAreCollected(Mode mode) {
        assertRows(mode.csv("due\n04/09/2021\n"), "due\n04/09/2021\n");

        assertThat(mode.notices()).singleElement().asString().contains("dateFormat(");
    }
}
