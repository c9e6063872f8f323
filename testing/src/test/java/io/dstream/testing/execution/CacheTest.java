package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.plan.CachedSource;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CacheTest {
    private static final String TABLE = "k,v\n1,10\n1,\n2,30\n3,40\n3,50\n";

    private final AtomicInteger rowsRead = new AtomicInteger();

    private Pipeline counted(Mode mode) {
        return mode.csv(TABLE).filter((chunk, rows) -> rowsRead.addAndGet(chunk.size()));
    }

    private static Pipeline cached(Source source) {
        return Pipeline.from(new CachedSource(source));
    }

    private static int count(Dstream rows) {
        int count = 0;
        while (rows.next()) {
            count += rows.chunk().size();
        }
        return count;
    }

    @EveryMode
    void laterPassesAndRunsDoNotReadTheInput(Mode mode) {
        Pipeline cached = cached(counted(mode).segment("k"));
        try (Dstream rows = cached.select("k").open()) {
            assertThat(count(rows)).isEqualTo(5);
            rows.reset();
            assertThat(count(rows)).isEqualTo(5);
        }

        assertRows(cached, TABLE);
        assertRows(cached.filter("k > 1").aggregate("total = sum(v)"), "k,total\n2,30\n3,90\n");
        assertThat(rowsRead).hasValue(5);
    }

    @EveryMode
    void passThatStopsEarlyKeepsNothing(Mode mode) {
        Pipeline cached = cached(counted(mode));

        assertRows(cached.head(1), "k,v\n1,10\n");

        assertRows(cached, TABLE);
    }

    @Test
    void passThatFailsKeepsNothing() {
        AtomicBoolean failing = new AtomicBoolean(true);
        Pipeline cached = cached(Pipeline.from(Csv.parse(TABLE).chunkSize(1)).filter((chunk, rows) -> {
            if (chunk.get("k").asLongs().get(0) == 3 && failing.getAndSet(false)) {
                throw new DataException("once");
            }
        }));

        assertThatThrownBy(cached::memCopy).hasMessage("once");

        assertRows(cached, TABLE);
    }

    @EveryMode
    void runOnWrongTypesKeepsNothing(Mode mode) {
        Pipeline cached = cached(mode.csv("v\n" + "1\n".repeat(20) + "2.5\n"));

        assertRows(cached.aggregate("total = sum(v)"), "total\n22.5\n");

        assertRows(cached, "v\n" + "1.0\n".repeat(20) + "2.5\n");
    }

    @Test
    void fileHasNoNameEvenWhileInUse(@TempDir Path folder) {
        Settings settings = Settings.defaults().withTempDir(folder);
        try (Dstream rows = cached(Csv.parse(TABLE)).with(settings).open()) {
            assertThat(rows.next()).isTrue();
            assertThat(folder).isEmptyDirectory();
        }
        assertThatThrownBy(cached(Csv.parse(TABLE)).with(settings.withTempDir(folder.resolve("absent")))::memCopy)
                .hasMessageContainingAll("absent", "Settings.withTempDir");
    }

    @ParameterizedTest
    @EnumSource(Contract.class)
    void keepsTheContract(Contract promise) {
        promise.check(cached(Pipeline.from(Csv.parse(TABLE).chunkSize(2)).segment("k")));
    }

    @Test
    void resetInTheFirstPassStartsTheFileAgain() {
        Pipeline cached = cached(Csv.parse(TABLE).chunkSize(2));
        try (Dstream rows = cached.open()) {
            assertThat(rows.next()).isTrue();
            rows.reset();
            assertThat(count(rows)).isEqualTo(5);
        }

        assertRows(cached, TABLE);
    }
}
