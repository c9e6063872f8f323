package io.dstream.sources.partitioned.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.StringColumn;
import io.dstream.ValueRange;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives the rows of the files of a partitioned table the values that the folders above each file name. */
public final class PartitionColumns {
    private final FolderPlan plan;
    private final int[] wanted;
    /** For each wanted column, its position among those of the files, or -1. */
    private final int[] origins;

    private final int pathPosition;
    private final boolean needsKeys;
    private final Map<String, Integer> fileByPath = new HashMap<>();

    private PartitionColumns(FolderPlan plan, Schema stored, BitSet columns) {
        this.plan = plan;
        wanted = columns.get(0, plan.schema.size()).stream().toArray();
        origins = Arrays.stream(wanted)
                .map(position -> plan.storedPosition(position, stored))
                .toArray();
        pathPosition = stored.size() - 1;
        needsKeys = Arrays.stream(wanted).anyMatch(plan.keys::containsKey);
        for (int file = 0; needsKeys && file < plan.files.size(); file++) {
            fileByPath.put(plan.files.get(file).toString(), file);
        }
    }

    /** Starts a scan of the files that a request does not rule out. */
    public static Dstream scan(FolderPlan plan, Request request) {
        plan.noteMissingKeys(request);
        List<Path> kept = plan.filesWithin(request.ranges());
        if (kept.isEmpty()) {
            return new NoRows(plan.schema);
        }
        Source files = plan.parts.including(kept);
        Schema stored = files.draftSchema(request.run());
        if (!new HashSet<>(stored.fields())
                .equals(new HashSet<>(plan.parts.schema().fields()))) {
            throw new DataException(Diagnostic.of("The files of the folder do not all have the columns of "
                            + Messages.visible(plan.files.get(0).toString()) + ". Read them apart, and use stack.")
                    .as(DstreamException.Kind.FILES_DIFFER));
        }
        PartitionColumns columns = new PartitionColumns(plan, stored, request.columns());
        RowOperator keys = new RowOperator(plan.schema, () -> columns.new Filler());
        Request ofFiles = columns.ofFiles(request);
        IntUnaryOperator origins =
                position -> plan.keys.containsKey(position) ? -1 : plan.storedPosition(position, stored);
        return MorselScan.append(
                files.scan(ofFiles),
                keys,
                filter -> filter.movedTo(plan.schema, stored, origins, ofFiles.columns()),
                request.run());
    }

    private Request ofFiles(Request request) {
        BitSet columns = new BitSet();
        columns.set(pathPosition, needsKeys);
        Map<Integer, ValueRange> ranges = new HashMap<>();
        for (int index = 0; index < wanted.length; index++) {
            if (origins[index] >= 0) {
                columns.set(origins[index]);
                ValueRange range = request.ranges().get(wanted[index]);
                if (range != null && !plan.keys.containsKey(wanted[index])) {
                    ranges.put(origins[index], range);
                }
            }
        }
        return new Request(request.run(), columns, request.limit(), null, ranges);
    }

    private static final class NoRows extends BaseDstream {
        NoRows(Schema schema) {
            super(schema);
        }

        @Override
        protected @Nullable Chunk produce() {
            return null;
        }

        @Override
        protected void rewind() {}
    }

    private final class Filler implements UnaryOperator<Chunk> {
        private final Map<Integer, ColumnBuffer> buffers = new HashMap<>();
        private int[] fileOfRow = {};

        @Override
        public Chunk apply(Chunk chunk) {
            if (needsKeys) {
                findFiles(chunk.column(pathPosition).asStrings());
            }
            Column[] columns = new Column[plan.schema.size()];
            for (int index = 0; index < wanted.length; index++) {
                Column key = plan.keys.get(wanted[index]);
                columns[wanted[index]] = key == null ? chunk.column(origins[index]) : keyColumn(index, key, chunk);
            }
            return chunk.with(plan.schema, columns);
        }

        private Column keyColumn(int index, Column byFile, Chunk chunk) {
            Column own = origins[index] < 0 ? null : chunk.column(origins[index]);
            if (own != null && !own.mayHaveNulls()) {
                return own;
            }
            ColumnBuffer buffer = buffers.computeIfAbsent(index, unused -> ColumnBuffer.of(byFile.type()));
            if (own == null) {
                buffer.gather(byFile, fileOfRow, chunk.size());
                return buffer.column();
            }
            buffer.clear();
            for (int row = 0; row < chunk.size(); row++) {
                int from = own.isNull(row) ? fileOfRow[row] : row;
                buffer.append(own.isNull(row) ? byFile : own, from, from + 1);
            }
            return buffer.column();
        }

        /** A chunk seldom spans two files. */
        private void findFiles(StringColumn paths) {
            int size = paths.size();
            fileOfRow = fileOfRow.length < size ? new int[size] : fileOfRow;
            int from = 0;
            while (from < size) {
                int to = paths.sameKey(from, paths, size - 1) ? size : from + 1;
                while (to < size && paths.sameKey(from, paths, to)) {
                    to++;
                }
                Arrays.fill(fileOfRow, from, to, Objects.requireNonNull(fileByPath.get(paths.get(from))));
                from = to;
            }
        }
    }
}
