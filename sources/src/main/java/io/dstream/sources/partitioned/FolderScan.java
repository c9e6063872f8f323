package io.dstream.sources.partitioned;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.StringColumn;
import io.dstream.ValueRange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of the files of a partitioned folder, with the values that the folders above each file give. */
final class FolderScan extends BaseDstream {
    private final FolderPlan plan;
    private final BitSet wanted;
    private final @Nullable Dstream rows;
    private final Map<Integer, ColumnBuffer> keys = new HashMap<>();
    private final int[] storedPositions;
    private int[] fileOfRow = {};
    private int file;

    FolderScan(FolderPlan plan, Request request) {
        super(plan.schema);
        this.plan = plan;
        wanted = request.columns().get(0, plan.schema.size());
        storedPositions = new int[plan.schema.size()];
        BitSet columns = new BitSet();
        Map<Integer, ValueRange> ranges = new HashMap<>();
        for (int position : wanted.stream().toArray()) {
            if (plan.keys.containsKey(position)) {
                keys.put(position, ColumnBuffer.of(plan.schema.field(position).type()));
                columns.set(plan.stored.size() - 1);
                continue;
            }
            storedPositions[position] = plan.storedPosition(position);
            columns.set(storedPositions[position]);
            ValueRange range = request.ranges().get(position);
            if (range != null) {
                ranges.put(storedPositions[position], range);
            }
        }
        rows = plan.filesWithin(request.ranges())
                .map(files -> scan(files, new Request(request.run(), columns, request.limit(), null, ranges)))
                .orElse(null);
    }

    private Dstream scan(Source files, Request request) {
        Schema found = files.draftSchema(request.run());
        if (!found.fields().equals(plan.stored.fields())) {
            throw new DataException("The files of the folder do not all have the columns of "
                    + Messages.visible(plan.files.get(0).toString()) + ". Name them by a glob, or read them apart.");
        }
        return files.scan(request);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (rows == null || !rows.next()) {
            return null;
        }
        Chunk chunk = rows.chunk();
        if (!keys.isEmpty()) {
            findFiles(chunk.column(plan.stored.size() - 1).asStrings());
        }
        Column[] columns = new Column[numVar()];
        for (int position = wanted.nextSetBit(0); position >= 0; position = wanted.nextSetBit(position + 1)) {
            ColumnBuffer key = keys.get(position);
            if (key != null) {
                key.gather(Objects.requireNonNull(plan.keys.get(position)), fileOfRow, chunk.size());
            }
            columns[position] = key != null ? key.column() : chunk.column(storedPositions[position]);
        }
        return Chunk.of(schema(), chunk.size(), columns, null);
    }

    /** Files come in the order of the plan, and a chunk seldom spans two. */
    private void findFiles(StringColumn paths) {
        int size = paths.size();
        fileOfRow = fileOfRow.length < size ? new int[size] : fileOfRow;
        int from = 0;
        while (from < size) {
            int to = paths.sameKey(from, paths, size - 1) ? size : from + 1;
            while (to < size && paths.sameKey(from, paths, to)) {
                to++;
            }
            String path = paths.get(from);
            while (!plan.files.get(file).toString().equals(path)) {
                file++;
            }
            Arrays.fill(fileOfRow, from, to, file);
            from = to;
        }
    }

    @Override
    protected void rewind() {
        file = 0;
        if (rows != null) {
            rows.reset();
        }
    }

    @Override
    protected void release() {
        if (rows != null) {
            rows.close();
        }
    }
}
