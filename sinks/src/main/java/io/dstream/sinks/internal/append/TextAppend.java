package io.dstream.sinks.internal.append;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a file of text. They go after a copy of its bytes, so a failure leaves it whole. The copy is read back before
 * it is published, because a file with a footer, an open quote or other spellings cannot be continued.
 */
public abstract class TextAppend implements Sink {
    /** The file to add to. */
    protected final Path path;

    private final Destination place;

    /** Takes the file, which need not exist. */
    protected TextAppend(Path path) {
        this.path = path;
        this.place = Destination.of(path);
    }

    /** Returns the table in a file of this format. */
    protected abstract Source read(Path file, @Nullable Compression compression);

    /** Returns the table in the longer file, read by the spellings that the writer uses. */
    protected Source readBack(Path file, @Nullable Compression compression) {
        return read(file, compression);
    }

    /** Starts the writer of a file that was absent or empty. */
    protected abstract Writer start(Schema schema, Destination destination, Run run);

    /** Starts the writer of the rows that follow those of a file with some columns and line end. */
    protected Writer resume(Schema schema, Schema old, String lineEnd, Destination destination, Run run) {
        return start(schema, destination, run);
    }

    @Override
    public final boolean canStartOver() {
        return true;
    }

    @Override
    public final Writer open(Schema schema, Run run) {
        StagedFile file = null;
        try {
            file = new StagedFile(path);
            return file.startAppending()
                    ? new Continuation(schema, file, run)
                    : start(schema, place.through(Destination.Output.of(path, file)), run);
        } catch (IOException failure) {
            IOUtils.closeQuietly(file);
            throw ResourceException.unwritable(path, failure);
        } catch (RuntimeException failure) {
            IOUtils.closeQuietly(file);
            throw failure;
        }
    }

    private record Contents(Schema columns, long rows) {
        static Contents of(Source table, Run outer) {
            return Driver.run(Driver.quiet(outer.settings()), run -> {
                try (Dstream scan = table.scan(Request.all(table, run))) {
                    long rows = 0;
                    while (scan.next()) {
                        rows += scan.chunk().size();
                    }
                    return new Contents(scan.schema(), rows);
                }
            });
        }
    }

    private final class Continuation implements Writer {
        private final Schema schema;
        private final StagedFile file;
        private final Destination.Output output;
        private final Run run;
        private final Contents old;
        private final Writer writer;
        private long rows;

        Continuation(Schema schema, StagedFile file, Run run) throws IOException {
            this.schema = schema;
            this.file = file;
            this.output = Destination.Output.of(path, file);
            this.run = run;
            try {
                this.old = Contents.of(read(path, place.compression()), run);
            } catch (DataException unreadable) {
                throw refusal("it cannot be read without options. ", unreadable);
            }
            requireUtf8();
            LineEnds ends = LineEnds.of(path, run);
            ShieldedFiles.reading(path, () -> Files.copy(path, file.stream()));
            if (!ends.missing().isEmpty()) {
                TextBuffer lineEnd = new TextBuffer();
                lineEnd.append(ends.missing());
                place.compressor(run).apply(lineEnd, new TextBuffer()).writeTo(file.stream());
            }
            Destination rest = place.through(new Destination.Output(place.name(), file.stream(), () -> {}, () -> {}));
            this.writer = resume(schema, old.columns, ends.first(), rest, run);
        }

        private void requireUtf8() throws IOException {
            try (DecodedText text = DecodedText.open(Input.of(path).open(run), UTF_8, CodingErrorAction.REPLACE)) {
                if (!text.encoding().equals(UTF_8)) {
                    throw cannotBeContinued("it is in " + text.encoding() + ", and new rows are written in UTF-8");
                }
            }
        }

        @Override
        public void write(Chunk chunk) {
            writer.write(chunk);
            rows += chunk.size();
        }

        @Override
        public void commit() {
            writer.commit();
            if (rows > 0) {
                requireBothParts();
                output.complete();
            }
        }

        private void requireBothParts() {
            Contents both;
            try {
                both = Contents.of(readBack(file.draft(), place.compression()), run);
            } catch (DataException unreadable) {
                throw cannotBeContinued("it would no longer be readable (" + reason(unreadable) + ")");
            }
            if (both.rows != old.rows + rows || !both.columns.names().containsAll(old.columns.names())) {
                throw cannotBeContinued("it would not read back as its " + Messages.count(old.rows, "row") + " and "
                        + rows + " more, perhaps because of a last line that is no data");
            }
            for (Field before : old.columns.fields()) {
                Field after = both.columns.field(before.name());
                if (!isText(before) && isText(after)) {
                    reportBecomingText(before);
                } else if (isText(before) && !Inference.isUntyped(before) && !isText(after)) {
                    requireStillText(before.name());
                }
            }
        }

        /** Returns the first sentence, under the name that the user knows. The rest advises options that an append lacks. */
        private String reason(DataException inDraft) {
            String draft = Messages.visible(file.draft().toString());
            String afterName = inDraft.diagnostic().toString().replace(draft, "");
            return Messages.visible(path.toString()) + afterName.split("\\.(\\s|$)", 2)[0];
        }

        /** A new 2.5 would turn an old 1,234, which was text for being ambiguous, into more than a thousand. */
        private void requireStillText(String column) {
            Field asUsual = Contents.of(read(file.draft(), place.compression()), run)
                    .columns
                    .field(column);
            if (!isText(asUsual)) {
                throw cannotBeContinued(
                        "the new rows would decide how the old text in its column " + Messages.quote(column)
                                + " is read, as " + asUsual.type().withArticle());
            }
        }

        private void reportBecomingText(Field before) {
            int position = schema.find(before.name());
            String change = "its column " + Messages.quote(before.name()) + " of type " + before.type();
            if (position < 0 || !isText(schema.field(position))) {
                throw cannotBeContinued(change + " would read back as text, since its old and new values differ in kind"
                        + " or in spelling");
            }
            run.notice(
                    Messages.visible(path.toString()) + ": " + change + " now reads as text, as the new rows have it.");
        }

        private DataException cannotBeContinued(String problem) {
            return refusal(problem, ". Read it, stack the new rows, and write the result.");
        }

        private DataException refusal(Object... reason) {
            return new DataException(
                    Diagnostic.of("Cannot append to ", Messages.aboutFile(path, ": ", Diagnostic.of(reason))));
        }

        @Override
        public void close() {
            try (output) {
                writer.close();
            }
        }
    }

    private static boolean isText(Field field) {
        return field.type().equals(Type.STRING);
    }
}
