package io.dstream.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dstream.Chunk;
import io.dstream.CursorInUseException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.testing.internal.RowSnapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The checks of the {@link Contract} that look at rows. */
final class StreamChecks {
    private final Source source;

    StreamChecks(Source source) {
        this.source = source;
    }

    void schemaBeforeNext() {
        Schema schema = source.schema();
        onBothStreams(stream -> {
            assertEquals(schema, stream.schema(), "the schema of a stream");
            assertEquals(schema.names(), stream.names(), "names()");
            assertEquals(schema.size(), stream.numVar(), "numVar()");
            while (stream.next()) {
                assertEquals(schema, stream.chunk().schema(), "the schema of a chunk");
            }
        });
    }

    void noEmptyChunk() {
        onBothStreams(stream -> {
            while (stream.next()) {
                assertNotEquals(0, stream.chunk().size(), "the size of a chunk");
            }
            assertFalse(stream.next(), "next() after the end");
        });
    }

    void promisedChunks() {
        boolean segmented = source.schema().isSegmented();
        List<List<RowSnapshot>> promised = new ArrayList<>();
        int size = source.chunkSize();
        for (RowSnapshot row : scan(Request::allColumns, RowSnapshot::remaining)) {
            if (segmented ? row.startsSegment() : size == source.chunkSize()) {
                promised.add(new ArrayList<>());
                size = 0;
            }
            promised.get(promised.size() - 1).add(row);
            size++;
        }
        assertEquals(promised, RowSnapshot.chunksOf(source), "the chunks of a cursor");
    }

    void anyColumnAlone() {
        List<RowSnapshot> all = scan(Request::allColumns, RowSnapshot::remaining);
        Schema schema = source.schema();
        for (int position = 0; position < schema.size(); position++) {
            BitSet alone = new BitSet();
            alone.set(position);
            List<RowSnapshot> rows = scan(unused -> alone, RowSnapshot::remaining);
            assertEquals(column(all, position), column(rows, position), "the column " + schema.field(position));
        }
    }

    private static List<RowSnapshot> column(List<RowSnapshot> rows, int position) {
        return rows.stream()
                .map(row -> new RowSnapshot(List.of(row.values().get(position)), row.startsSegment()))
                .toList();
    }

    void numObs() {
        long total = scan(Request::allColumns, RowSnapshot::remaining).size();
        onBothStreams(stream -> {
            do {
                long early = stream.numObs();
                assertTrue(early == -1 || early == total, "numObs() is " + early + " in a stream of " + total);
            } while (stream.next());
            assertEquals(total, stream.numObs(), "numObs() after a pass");
            stream.reset();
            do {
                assertEquals(total, stream.numObs(), "numObs() in the second pass");
            } while (stream.next());
            assertEquals(total, stream.numObs(), "numObs() after the second pass");
        });
    }

    void resetReplays() {
        List<RowSnapshot> rows = scan(Request::allColumns, RowSnapshot::remaining);
        // A fresh stream for each point, because the first pass may differ from later ones in how it works.
        for (int chunks = 0; chunks <= rows.size() + 1; chunks++) {
            int point = chunks;
            onBothStreams(stream -> {
                for (int round = 0; round < 2; round++) {
                    advance(stream, point);
                    stream.reset();
                }
                assertEquals(rows, RowSnapshot.remaining(stream), "the rows after a reset at chunk " + point);
                stream.reset();
                stream.reset();
                assertEquals(rows, RowSnapshot.remaining(stream), "the rows after two resets at the end");
            });
        }
    }

    void independentCursors() {
        List<List<RowSnapshot>> chunks = RowSnapshot.chunksOf(source);
        try (Dstream slow = source.open()) {
            for (List<RowSnapshot> expected : chunks) {
                assertTrue(slow.next(), "next() after another cursor has run");
                readWithSecondCursor(chunks);
                Chunk held = slow.chunk();
                assertEquals(
                        expected.stream().map(RowSnapshot::values).toList(),
                        IntStream.range(0, held.size())
                                .mapToObj(row -> RowSnapshot.values(held, row))
                                .toList(),
                        "a chunk that was held while another cursor ran");
            }
            assertFalse(slow.next(), "next() at the end, after another cursor has run");
        }
    }

    private void readWithSecondCursor(List<List<RowSnapshot>> chunks) {
        try {
            assertEquals(chunks, RowSnapshot.chunksOf(source), "the chunks of a second cursor");
        } catch (CursorInUseException refused) {
            // That is how a wrapped cursor keeps its one reader unaffected, which the caller goes on to check.
        }
    }

    /** Moves past as many chunks, or to the end. */
    static void advance(Dstream stream, int chunks) {
        int taken = 0;
        while (taken < chunks && stream.next()) {
            taken++;
        }
    }

    /** A cursor alone would not do: its adapter hides some faults of the scan that later steps would meet. */
    private void onBothStreams(Consumer<Dstream> check) {
        scan(Request::allColumns, stream -> {
            check.accept(stream);
            return stream;
        });
        try (Dstream cursor = source.open()) {
            check.accept(cursor);
        }
    }

    private <T> T scan(Function<Schema, BitSet> columns, Function<Dstream, T> read) {
        return Driver.run(source.settings(), run -> {
            run.expectResets();
            try (Dstream stream = source.scan(new Request(run, columns.apply(source.draftSchema(run))))) {
                run.confirmGuesses();
                return read.apply(stream);
            }
        });
    }
}
