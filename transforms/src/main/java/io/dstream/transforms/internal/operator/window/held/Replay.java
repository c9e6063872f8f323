package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Held rows with the results of some {@link Lookahead}s beside them. A small block is one morsel, which a worker works out alone. A
 * large one is first resolved, and then each of its pieces is a morsel that looks its results up.
 */
public final class Replay implements MorselSource {
    /** A block of so many pieces is about two morsels of the input. */
    private static final int FEW_PIECES = 4;

    private static final int MOST_ROWS_IN_MORSEL = 1 << 18;

    private final PackedRows held;
    private final Blocks blocks;
    private final List<Lookahead> functions;
    private final Projection output;
    private final long rowsBefore;
    private final int lanes;

    /** The results of the large blocks that have not been read to their ends. */
    private final Deque<List<Lookahead.Results>> open = new ArrayDeque<>();

    private @Nullable Block block;
    private @Nullable List<Lookahead.Results> results;
    private long claimed;
    private boolean hasFailed;

    private Replay(PackedRows held, Blocks blocks, List<Lookahead> functions, Projection output, long rowsBefore) {
        this.held = held;
        this.blocks = blocks;
        this.functions = functions;
        this.output = output;
        this.rowsBefore = rowsBefore;
        this.lanes = HeldPasses.lanes(Request.allColumns(output.schema()), held.run());
    }

    /**
     * Returns the stage that applies some functions.
     *
     * @param output says where their results go
     */
    public static ScanStage stage(List<Lookahead> functions, Projection output) {
        BitSet reads = new BitSet();
        functions.forEach(function -> reads.or(function.reads()));
        UnaryOperator<BitSet> needs =
                wanted -> ColumnNames.union(output.needs(wanted), reads.stream().toArray());
        long buffers = functions.stream().mapToLong(Lookahead::buffers).sum();
        return ScanStage.of(
                output.schema(),
                needs,
                wanted -> Footprint.ofBuffers(buffers(needs.apply(wanted)) + buffers),
                (rows, request) -> {
                    PackedRows held = new PackedRows(rows.schema(), needs.apply(request.columns()), request.run());
                    Blocks blocks = new BlockCutter(rows, held, functions);
                    return MorselScan.of(new Replay(held, blocks, functions, output, 0), request.run());
                });
    }

    /** Returns the buffers in which some columns are packed and unpacked. */
    public static long buffers(BitSet columns) {
        return 3 * (columns.cardinality() + 1L);
    }

    /** Returns rows that are all held, as one block that follows so many others. It closes them, and cannot be reset. */
    public static Dstream of(PackedRows held, Lookahead function, Projection output, long rowsBefore) {
        Queue<Block> one = new ArrayDeque<>(List.of(held.all()));
        return MorselScan.of(new Replay(held, one::poll, List.of(function), output, rowsBefore), held.run());
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Reader newReader() {
        return new BlockReader();
    }

    @Override
    public boolean isFull() {
        return (block == null || claimed == block.to()) && (!blocks.mayReadAhead() || open.size() > 1);
    }

    @Override
    public void end() {
        forget();
    }

    @Override
    public void rewind() {
        blocks.rewind();
        forget();
    }

    @Override
    public void close() {
        try {
            blocks.close();
        } finally {
            forget();
        }
    }

    private void forget() {
        while (!open.isEmpty()) {
            open.remove().forEach(Lookahead.Results::close);
        }
        held.close();
        block = null;
        results = null;
        hasFailed = false;
    }

    private void startBlock() {
        block = blocks.next();
        results = null;
        if (block != null) {
            claimed = block.from();
            if (!isSmall(block)) {
                results = new ArrayList<>();
                open.add(results);
                for (Lookahead function : functions) {
                    results.add(function.resolve(block));
                }
            }
        }
    }

    static boolean areLocal(List<Lookahead> functions) {
        return functions.stream().allMatch(Lookahead.Local.class::isInstance);
    }

    private boolean isSmall(Block next) {
        if (next.size() > MOST_ROWS_IN_MORSEL || !areLocal(functions)) {
            return false;
        }
        List<PackedRows.Piece> pieces = held.pieces(next.from(), next.end());
        MemoryBudget budget = MemoryBudget.of(held.run());
        long bytes = Math.max(PackedRows.rawBytes(pieces), next.size() * Long.BYTES);
        return Stress.FORCED_SPILL.isOn(held.run().settings())
                ? pieces.size() == 1
                : pieces.size() <= FEW_PIECES || bytes <= budget.columnBytesOfLanes() / lanes;
    }

    private long endOfMorsel(Block large, List<Lookahead.Results> resolved) {
        long rows = Math.min(held.pieceAt(claimed).end(), large.to()) - claimed;
        for (Lookahead.Results some : resolved) {
            rows = some.rowsAtOnce(claimed - large.from(), rows);
        }
        return claimed + rows;
    }

    private final class BlockReader implements Reader {
        private final PackedRows.Codec codec = held.newCodec();
        private final List<Lookahead.Lookup> ownLookups = new ArrayList<>();
        private List<Lookahead.Lookup> lookups = List.of();
        private @Nullable List<Lookahead.Results> resultsOfLookups;

        // Of the morsel. Its rows are a block of their own only if it has no results yet.
        private @Nullable Block rows;
        private List<PackedRows.Piece> pieces = List.of();
        private @Nullable List<Lookahead.Results> resolved;
        private long first;
        private boolean endsBlock;
        private @Nullable RuntimeException failure;
        private final List<Lookahead.Answer> answers = new ArrayList<>();
        private Chunk chunk = Chunk.of(Schema.of());

        // The rows that come before any bad one, and those of them that have come out.
        private int good;
        private int given;

        @Override
        public boolean claim() {
            rows = null;
            failure = null;
            answers.clear();
            good = 0;
            given = 0;
            if (hasFailed) {
                return false;
            }
            try {
                if (block == null || claimed == block.to()) {
                    startBlock();
                }
            } catch (RuntimeException thrown) {
                // As a morsel without rows, so that even what a user's code threw comes after the rows before it.
                failure = thrown;
                hasFailed = true;
                return true;
            }
            if (block != null) {
                long to = results == null ? block.to() : endOfMorsel(block, results);
                rows = new Block(held, claimed, to, results == null ? block.end() : to);
                pieces = held.pieces(claimed, rows.end());
                resolved = results;
                first = claimed - block.from();
                endsBlock = to == block.to();
                claimed = to;
            }
            return block != null;
        }

        @Override
        public @Nullable Chunk output() {
            if (rows == null) {
                return null;
            }
            if (answers.isEmpty()) {
                findAnswers(rows);
            }
            int from = given;
            given = good;
            for (Lookahead.Answer answer : answers) {
                given = answer.endOfPiece(from, given);
            }
            List<@Nullable Column> columns = new ArrayList<>();
            for (Lookahead.Answer answer : answers) {
                columns.addAll(answer.columns(from, given));
            }
            return output.apply(chunk.slice(from, given), columns.toArray(new Column[0]));
        }

        @Override
        public boolean hasMore() {
            return given < good;
        }

        private void findAnswers(Block own) {
            chunk = codec.read(pieces, own.from(), own.end());
            good = (int) (own.to() - own.from());
            for (Lookahead.Lookup lookup : lookups()) {
                Lookahead.Answer answer = lookup.find(chunk, first);
                RowException bad = answer.failure();
                answers.add(answer);
                if (bad != null && bad.row() < good) {
                    good = (int) bad.row();
                    failure = bad.at(rowsBefore + own.from() + good);
                }
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private List<Lookahead.Lookup> lookups() {
            if (resolved == null) {
                for (int index = ownLookups.size(); index < functions.size(); index++) {
                    ownLookups.add(((Lookahead.Local) functions.get(index)).newLookup(held.run()));
                }
                return ownLookups;
            }
            if (resolved != resultsOfLookups) {
                lookups = resolved.stream().map(Lookahead.Results::newLookup).toList();
                resultsOfLookups = resolved;
            }
            return lookups;
        }

        @Override
        public void finish() {
            if (failure != null) {
                throw failure;
            }
            held.release(Objects.requireNonNull(rows).to());
            if (resolved != null && endsBlock) {
                open.remove().forEach(Lookahead.Results::close);
            }
        }
    }
}
