package io.dstream.sources.parquet.internal.scan;

import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One file of a scan: the columns in use, the row groups that may have rows in the wanted ranges, and the leaves that stream. */
final class OpenFile implements AutoCloseable {
    final int index;
    final ParquetInput input;
    final ParquetFooter footer;

    /** The columns in use, and their positions in the file. */
    final List<SchemaNode> columns = new ArrayList<>();

    final int[] positions;
    final List<RowGroup> groups;

    /** The columns that are read as streams from some row group on. They stay so, lest they take both kinds of memory. */
    final BitSet streamed = new BitSet();

    private final List<Leaf> leaves = new ArrayList<>();
    private final List<LeafPrefetcher> streams = new ArrayList<>();
    private final BitSet started = new BitSet();

    OpenFile(int index, ParquetInput input, ParquetFooter footer, Request request) {
        this.index = index;
        this.input = input;
        this.footer = footer;
        Schema schema = footer.schema();
        BitSet used = request.columns().get(0, schema.size());
        positions = new int[used.cardinality()];
        List<RowGroup> kept = footer.groups();
        for (int position = 0; position < schema.size(); position++) {
            SchemaNode column = footer.column(position);
            if (used.get(position)) {
                positions[columns.size()] = position;
                columns.add(column);
                leaves.addAll(column.leaves());
            }
            ValueRange range = request.ranges().get(position);
            if (range != null && column.children().isEmpty()) {
                kept = new StatisticsPruner(footer, column.leaves().get(0)).keep(kept, range);
            }
        }
        groups = kept;
        for (Leaf leaf : leaves) {
            if (!leaf.remark().isEmpty()) {
                request.run().notice(leaf.remark());
            }
        }
        ScanMemory.requireRoom(input, leaves, groups);
        for (Leaf leaf : leaves) {
            requireSupport(leaf);
        }
    }

    private void requireSupport(Leaf leaf) {
        String refusal = leaf.storage().refusal();
        if (!refusal.isEmpty()) {
            throw input.explain(ParquetDecodingException.misfit(refusal + " is not supported"), leaf.place());
        }
    }

    int leafCount() {
        return leaves.size();
    }

    /** Returns the first leaf of a column in use. */
    Leaf leaf(int column) {
        return columns.get(column).leaves().get(0);
    }

    /** Has a column in use read as a stream from a row group on, unless it already is. */
    void stream(int column, int firstGroup, ScanMemory memory, Workers workers) {
        if (!started.get(column)) {
            started.set(column);
            for (Leaf leaf : columns.get(column).leaves()) {
                LeafReader reader = new LeafReader(input, leaf, groups.subList(firstGroup, groups.size()), memory);
                streams.add(new LeafPrefetcher(leaf, reader, workers));
                streams.get(streams.size() - 1).decodeAhead();
            }
        }
    }

    List<LeafPrefetcher> streams() {
        return streams;
    }

    @Override
    public void close() {
        for (LeafPrefetcher stream : streams) {
            stream.close();
        }
        streams.clear();
        input.close();
    }
}
