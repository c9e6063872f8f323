package io.dstream.sources.parquet.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.internal.union.FileSchemas;
import io.dstream.sources.internal.union.FileUnion;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files as a run first found them. Only the footer of the first is kept, however many there are. */
public final class ParquetFiles implements Source {
    private static final long ROWS_WORTH_A_THREAD = 100_000;

    private final List<SeekableInput> inputs;
    private final ParquetFooter first;
    private final Int96Survey int96;
    private final FileSchemas<SeekableInput> schemas = new FileSchemas<>(input -> survey(List.of(input), null));
    private final FileUnion union;
    private final long[] bytesBefore;
    private long rows;
    private boolean mayHaveNanoseconds;
    private boolean isPlanned;

    private ParquetFiles(List<SeekableInput> inputs, @Nullable String sourceColumn, Int96Survey int96) {
        this.inputs = inputs;
        this.int96 = int96;
        try (ParquetInput file = new ParquetInput(inputs.get(0))) {
            first = new ParquetFooter(file, int96, null);
            record(inputs.get(0), first);
        }
        for (SeekableInput input : inputs.subList(1, inputs.size())) {
            try (ParquetInput file = new ParquetInput(input)) {
                record(input, new ParquetFooter(file, int96, first));
            }
        }
        bytesBefore = new long[inputs.size() + 1];
        for (int index = 0; index < inputs.size(); index++) {
            bytesBefore[index + 1] = bytesBefore[index] + inputs.get(index).size();
        }
        union = schemas.unite(List.of(), sourceColumn);
    }

    /** Reads the footers, and reads them again if some INT96 timestamps prove to need another type than the usual. */
    public static ParquetFiles survey(List<SeekableInput> inputs, @Nullable String sourceColumn) {
        ParquetFiles files = new ParquetFiles(inputs, sourceColumn, Int96Survey.MICROSECONDS);
        Int96Survey found = files.mayHaveNanoseconds ? Int96Survey.of(files) : Int96Survey.MICROSECONDS;
        return found.isUsual() ? files : new ParquetFiles(inputs, sourceColumn, found);
    }

    private void record(SeekableInput input, ParquetFooter footer) {
        schemas.add(input, footer.schema());
        rows += footer.rows();
        mayHaveNanoseconds |= footer.mayHaveNanoseconds();
    }

    /** Opens a file, which must be as it was. */
    ParquetInput reopen(int index) {
        return new ParquetInput(inputs.get(index));
    }

    void requireUnchanged(int index) {
        inputs.get(index).requireUnchanged();
    }

    ParquetFooter footer(int index, ParquetInput file) {
        return index == 0 ? first : new ParquetFooter(file, int96, first);
    }

    int count() {
        return inputs.size();
    }

    @Override
    public Schema schema() {
        return union.schema();
    }

    /** The native code of a codec takes about as long to load as a plan to make, so a worker does that meanwhile. */
    @Override
    public Schema draftSchema(Run run) {
        Workers workers = Workers.of(run);
        if (!isPlanned
                && rows >= ROWS_WORTH_A_THREAD
                && workers.threads() > 1
                && !first.groups().isEmpty()) {
            workers.enqueue(new CodecLoader(first.groups().get(0).columns()));
            workers.recruit();
        }
        isPlanned = true;
        return schema();
    }

    private record CodecLoader(List<ColumnChunk> columns) implements Runnable {
        @Override
        public void run() {
            try {
                for (ColumnChunk column : columns) {
                    ParquetFormat.loadLibrary(column.codec);
                }
            } catch (ResourceException unloadable) {
                // It is reported if and when a page needs the codec.
            }
        }
    }

    @Override
    public long estimatedRows(Run run) {
        return rows;
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(schema(), new ParquetScan(this, request), request.run());
    }

    FileUnion union() {
        return union;
    }

    long rows() {
        return rows;
    }

    String name(int index) {
        return inputs.get(index).toString();
    }

    Schema schemaOf(int index) {
        return schemas.get(index);
    }

    /** Returns the first file from one on that lacks the very columns of all, or the number of files. */
    int endOfAligned(int first) {
        int end = first;
        while (end < count() && schemaOf(end).equals(schema())) {
            end++;
        }
        return end;
    }

    /** Returns the bytes of all files before one, and of a share of that. */
    long bytesUpTo(int index, double share) {
        long size = index == count() ? 0 : inputs.get(index).size();
        return bytesBefore[index] + (long) (share * (double) size);
    }

    long bytes() {
        return bytesBefore[count()];
    }
}
