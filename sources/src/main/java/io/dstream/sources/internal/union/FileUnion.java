package io.dstream.sources.internal.union;

import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.Alignment;
import io.dstream.internal.union.SchemaUnion;
import io.dstream.sources.internal.io.FileLists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The columns of several files, matched by name, and what to ask of each file to get them. It is immutable. */
public final class FileUnion {
    private final SchemaUnion union;
    /** How many files have each schema. */
    private final IdentityHashMap<Schema, Integer> counts = new IdentityHashMap<>();

    private final Schema stored;
    private final Schema schema;

    FileUnion(SchemaUnion union, List<Schema> files, @Nullable String sourceColumn) {
        this.union = union;
        files.forEach(file -> counts.merge(file, 1, Integer::sum));
        stored = files.get(0).withFields(union.schema().fields());
        List<Field> fields = new ArrayList<>(stored.fields());
        if (sourceColumn != null) {
            fields.add(new Field(sourceColumn, Type.STRING));
        }
        schema = stored.withFields(fields);
    }

    /** Returns the columns of the files, followed by the source column if there is one. */
    public Schema schema() {
        return schema;
    }

    /** Returns the columns of a scan for a request. */
    public Schema schemaAfter(Request request) {
        return request.rowWork() == null ? schema : request.rowWork().schema();
    }

    /** Tells whether every file has the column at a position. */
    public boolean isInEveryFile(int position) {
        return counts.keySet().stream().allMatch(file -> union.origins(file)[position] >= 0);
    }

    /**
     * Returns what to ask of one file. Its row work starts by giving the file's rows the columns of all. If they have
     * those already, it is the very request that was given.
     */
    public Request requestFor(Path file, Schema own, Request request) {
        if (own.equals(schema)) {
            return request;
        }
        if (Arrays.stream(union.origins(own)).filter(position -> position >= 0).count() < own.size()) {
            throw new DataException(Messages.aboutFile(
                    file,
                    " has columns that it lacked when the run was planned. Run again when nothing is writing to it."));
        }
        Alignment alignment = align(file, own, request);
        noteMissing(
                file, MissingColumnNotices.in(request.run()).unfilled(file.toString(), alignment.missing()), request);
        RowWork work = schema.size() == stored.size()
                ? alignment
                : alignment.andThen(
                        new SourceColumn(schema, file, request.columns().get(stored.size())));
        return new Request(
                request.run(),
                alignment.needs(),
                request.limit(),
                work.andThen(request.rowWork()),
                alignment.ranges(request.ranges()));
    }

    private Alignment align(Path file, Schema own, Request request) {
        return new Alignment(
                union, own, stored, request.columns(), (column, value, row) -> misfit(file, column, value));
    }

    private static DataException misfit(Path file, Field column, Column value) {
        return new DataException(Messages.aboutFile(
                        file,
                        ", column " + Messages.quote(column.name()) + ": "
                                + Messages.quote(value.text(0)) + " is "
                                + value.type().withArticle() + " that would change as "
                                + column.type().withArticle()
                                + ", the type that the other files call for. Read them apart, convert them to one type, and use stack.")
                .inColumn(column.name())
                .about(value.text(0)));
    }

    /** One notice speaks for all files. */
    private void noteMissing(Path file, List<String> missing, Request request) {
        if (missing.isEmpty()
                || RunContext.of(request.run())
                        .stateOf(this, AtomicBoolean.class, AtomicBoolean::new)
                        .getAndSet(true)) {
            return;
        }
        int lacking = counts.entrySet().stream()
                .filter(files -> !MissingColumnNotices.in(request.run())
                        .unfilled(
                                file.toString(),
                                align(file, files.getKey(), request).missing())
                        .isEmpty())
                .mapToInt(Map.Entry::getValue)
                .sum();
        request.run().notice(FileLists.lacks(file, missing, lacking));
    }
}
