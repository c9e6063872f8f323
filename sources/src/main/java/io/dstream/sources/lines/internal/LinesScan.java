package io.dstream.sources.lines.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockReader;
import io.dstream.sources.internal.io.FileLists;
import java.util.ArrayList;
import java.util.List;

/** A scan of lines, whose text stays in the block that it was read into. */
public final class LinesScan extends BlockReader<LinesBlock> {
    private final LinesOptions options;

    private LinesScan(LinesOptions options, Run run) {
        super(LinesBlockFactory.of(options, run), options.schema());
        this.options = options;
    }

    public static Dstream open(LinesOptions options, Run run) {
        return MorselScan.of(new LinesScan(options, run), run);
    }

    @Override
    protected int countLinesEarly(LinesBlock block) {
        return options.lineColumn == null ? UNCOUNTED : block.split();
    }

    @Override
    protected BlockJob<LinesBlock> newJob() {
        return new Job();
    }

    private final class Job implements BlockJob<LinesBlock> {
        private final StringColumnBuffer lines = new StringColumnBuffer();
        private final StringColumnBuffer files = new StringColumnBuffer();
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);

        @Override
        public Chunk process(LinesBlock block) {
            int rows = options.lineColumn == null ? block.split() : block.lineCount;
            lines.borrow(block.bytes, rows);
            for (int row = 0; row < rows; row++) {
                lines.set(row, block.bounds[2 * row], block.bounds[2 * row + 1]);
            }
            List<Column> columns = new ArrayList<>(List.of(lines.column()));
            if (options.sourceColumn != null) {
                FileLists.fillWithName(files, block.inputName, rows);
                columns.add(files.column());
            }
            if (options.lineColumn != null) {
                long[] values = numbers.resize(rows);
                for (int row = 0; row < rows; row++) {
                    values[row] = block.firstLine + row;
                }
                columns.add(numbers.column());
            }
            return Chunk.of(schema(), rows, columns.toArray(Column[]::new), null);
        }
    }
}
