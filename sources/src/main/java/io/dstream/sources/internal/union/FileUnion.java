package io.dstream.sources.internal.union;

import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.Alignment;
import io.dstream.internal.union.CommonType;
import io.dstream.internal.union.SchemaUnion;
import io.dstream.sources.internal.io.FileLists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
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

    /**
     * Returns the part of a filter that a file can apply, of which some columns are read. That is none if widening one of them can
     * fail, since a row that is dropped early would not report its value.
     */
    public ScanFilter filterOf(Schema file, ScanFilter ofAll, BitSet read) {
        int[] origins = union.origins(file);
        for (int position = 0; position < origins.length; position++) {
            int own = origins[position];
            if (own >= 0
                    && read.get(own)
                    && !CommonType.holdsAll(
                            schema.field(position).type(), file.field(own).type())) {
                return new ScanFilter(List.of(), read);
            }
        }
        return ofAll.movedTo(schema, file, position -> position < origins.length ? origins[position] : -1, read);
    }

    /** Tells whether every file has the column at a position. */
    public boolean isInEveryFile(int position) {
        return counts.keySet().stream().allMatch(file -> union.origins(file)[position] >= 0);
    }

    /**
     * Returns the rows of one file under the columns of all.
     *
     * @param open starts the file's own scan, given what to ask of it
     */
    public Dstream scan(String file, Schema own, Request request, Function<Request, Dstream> open) {
        if (own.equals(schema)) {
            return open.apply(request);
        }
        if (Arrays.stream(union.origins(own)).filter(position -> position >= 0).count() < own.size()) {
            throw new DataException(Messages.aboutFile(
                    file,
                    " has columns that it lacked when the run was planned. Run again when nothing is writing to it."));
        }
        Alignment alignment = align(file, own, request);
        noteMissing(file, MissingColumnNotices.in(request.run()).unfilled(file, alignment.missing()), request);
        Run run = request.run();
        Request ofFile = new Request(run, alignment.needs(), request.limit(), null, alignment.ranges(request.ranges()));
        Dstream aligned = MorselScan.append(open.apply(ofFile), alignment, run);
        return schema.size() == stored.size()
                ? aligned
                : MorselScan.append(aligned, naming(file, request.columns().get(stored.size())), run);
    }

    /** Adds the name of a file to its rows, as the last column. */
    private RowOperator naming(String file, boolean isWanted) {
        return new RowOperator(schema, () -> {
            StringColumnBuffer names = new StringColumnBuffer();
            return chunk -> {
                Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
                if (isWanted) {
                    FileLists.fillWithName(names, file, chunk.size());
                    columns[columns.length - 1] = names.column();
                }
                return chunk.with(schema, columns);
            };
        });
    }

    private Alignment align(String file, Schema own, Request request) {
        return new Alignment(
                union, own, stored, request.columns(), (column, value, row) -> misfit(file, column, value));
    }

    private static DataException misfit(String file, Field column, Column value) {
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
    private void noteMissing(String file, List<String> missing, Request request) {
        if (missing.isEmpty()
                || RunContext.of(request.run())
                        .stateOf(this, AtomicBoolean.class, AtomicBoolean::new)
                        .getAndSet(true)) {
            return;
        }
        int lacking = counts.entrySet().stream()
                .filter(files -> !MissingColumnNotices.in(request.run())
                        .unfilled(file, align(file, files.getKey(), request).missing())
                        .isEmpty())
                .mapToInt(Map.Entry::getValue)
                .sum();
        request.run().notice(FileLists.lacks(file, missing, lacking));
    }
}
