package io.dstream.sinks.saved.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.codec.TableWriter;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.sources.saved.Load;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Drafts a saved file, which starts with the rows of the old one if it appends. */
public final class SavedFileWriter implements PipelinedWriter {
    /** What messages call the format. */
    public static final String FORMAT = "the dstream format";

    private final Destination.Output output;
    private final TableWriter table;
    private final Run run;

    /** What gives new rows the columns of a file that is appended to. */
    private @Nullable UnaryOperator<Chunk> aligning;

    /** Writes a new table. */
    public SavedFileWriter(Destination destination, Schema schema, Run run) {
        this.run = run;
        output = destination.open();
        try {
            table = start(schema, run);
        } catch (RuntimeException failure) {
            output.close();
            throw failure;
        }
    }

    /** Appends to a file, or starts it. */
    public SavedFileWriter(Path path, Schema schema, Run run) {
        this.run = run;
        StagedFile file = Destination.stage(path, FORMAT);
        output = Destination.Output.of(path, file);
        try {
            table = file.startAppending() ? afterOldRows(path, schema, run) : start(schema, run);
        } catch (IOException failure) {
            IOUtils.closeQuietly(file);
            throw ResourceException.unwritable(path, failure);
        } catch (RuntimeException failure) {
            IOUtils.closeQuietly(file);
            throw failure;
        }
    }

    private TableWriter start(Schema schema, Run run) {
        return new TableWriter(schema, run, output.ordered());
    }

    private TableWriter afterOldRows(Path path, Schema added, Run run) {
        Load saved = Load.from(path);
        Schema old = saved.draftSchema(run);
        if (old.isSegmented() != added.isSegmented() || !old.segmentKeys().equals(added.segmentKeys())) {
            throw new PlanException(Diagnostic.of("Cannot append to " + Messages.visible(path.toString()) + ": it has "
                            + segments(old) + ", and the new rows have " + segments(added) + ". Segment them alike.")
                    .at(Place.of(path.toString())));
        }
        ColumnsByName columns = ColumnsByName.after(() -> saved, old, added, path);
        columns.reportGaps(run);
        Schema whole = old.withFields(columns.schema().fields());
        aligning = columns.aligning(added, whole);
        UnaryOperator<Chunk> aligningOld = columns.aligning(old, whole);
        TableWriter writer = start(whole, run);
        try (Dstream rows = saved.scan(Request.all(saved, run))) {
            while (rows.next()) {
                writer.write(aligningOld.apply(rows.chunk()));
            }
        } catch (RuntimeException failure) {
            writer.close();
            throw failure;
        }
        writer.endSegment();
        return writer;
    }

    private static String segments(Schema schema) {
        if (!schema.isSegmented()) {
            return "no segments";
        }
        return schema.segmentKeys().isEmpty() ? "segments" : "segments by " + Messages.list(schema.segmentKeys());
    }

    @Override
    public void write(Chunk chunk) {
        table.write(aligning == null ? chunk : aligning.apply(chunk));
    }

    @Override
    public long writeAll(Dstream rows) {
        return aligning == null ? table.writeAll(rows) : PipelinedWriter.writeEach(rows, this::write, run);
    }

    @Override
    public void commit() {
        table.commit();
        output.complete();
    }

    @Override
    public void close() {
        try (output) {
            table.close();
        }
    }
}
