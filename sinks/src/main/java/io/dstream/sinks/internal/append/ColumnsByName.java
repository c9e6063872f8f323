package io.dstream.sinks.internal.append;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.Inference;
import io.dstream.internal.pipeline.OperatorWork;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.Alignment;
import io.dstream.internal.union.SchemaUnion;
import io.dstream.sources.internal.union.NullColumns;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Matches the columns of new rows with those of the table that they are added to, as stacking does. */
public final class ColumnsByName {
    private final Schema old;
    private final Schema added;
    private final SchemaUnion union;
    private final Path table;

    /** Throws if a column has no type that holds both its old values and its new ones. */
    public ColumnsByName(Schema old, Schema added, Path table) {
        this.old = old;
        this.added = added;
        this.union = new SchemaUnion(List.of(old, added));
        this.table = table;
        if (!union.conflicts().isEmpty()) {
            throw unlike(
                    union.conflicts().get(0).earlier(), union.conflicts().get(0).own());
        }
    }

    /** Matches columns with those of some stored rows, where a column of nothing but nulls goes with any type. */
    public static ColumnsByName after(Supplier<Source> oldRows, Schema old, Schema added, Path table) {
        Set<String> unlike = new SchemaUnion(List.of(old, added)).conflictingNames();
        return new ColumnsByName(
                unlike.isEmpty() ? old : NullColumns.withoutTypes(old, unlike, oldRows.get()), added, table);
    }

    /** Matches columns with those of a file that holds no types, and whose header has no room for more. */
    public static ColumnsByName underHeader(List<String> names, Schema added, Path table) {
        List<Field> typeless = names.stream()
                .map(name -> Inference.UNTYPED.field(name, Type.STRING))
                .toList();
        ColumnsByName columns = new ColumnsByName(Schema.of(typeless), added, table);
        if (columns.schema().size() > names.size()) {
            throw new PlanException(Diagnostic.of(
                    "Cannot append to ",
                    Messages.aboutFile(table),
                    ", whose header has no room for more. ",
                    Messages.unknown(
                            "column", columns.schema().field(names.size()).name(), names)));
        }
        return columns;
    }

    /** Returns the failure of a column whose new type does not go with its old one. */
    public TypeException unlike(Field before, Field now) {
        return new TypeException(refusal(
                before,
                "its column " + Messages.quote(before.name())
                        + " is " + before.type().withArticle() + ", and in the new rows "
                        + now.type().withArticle() + ". Declare or convert it, so that the two agree."));
    }

    private Diagnostic refusal(Field column, String reason) {
        return Diagnostic.of("Cannot add rows to ", Messages.aboutFile(table, ": " + reason))
                .inColumn(column.name());
    }

    /** Returns the columns of the whole table, which is not segmented. */
    public Schema schema() {
        return union.schema();
    }

    /** Tells whether an old column proved to hold only nulls, so that its type gave way. */
    public boolean wasAllNull(String name) {
        return Inference.isUntyped(old.field(name));
    }

    /** Tells the user of each column that one part lacks. */
    public void reportGaps(Run run) {
        report(alignment(added, schema()).missing(), "The rows added to " + Messages.visible(table.toString()), run);
        report(alignment(old, schema()).missing(), "The earlier rows of " + Messages.visible(table.toString()), run);
    }

    private static void report(List<String> missing, String rows, Run run) {
        if (!missing.isEmpty()) {
            run.notice(rows + " are null in the columns that they lack: " + Messages.list(missing) + ".");
        }
    }

    /** Returns what puts chunks of the old or the new rows under the table's columns, with or without their segments. */
    public UnaryOperator<Chunk> aligning(Schema part, Schema result) {
        RowWork.Lane lane = new OperatorWork(List.of(alignment(part, result))).newLane();
        return chunk -> {
            Chunk aligned = lane.apply(chunk);
            lane.finish();
            return aligned;
        };
    }

    private Alignment alignment(Schema part, Schema result) {
        return new Alignment(
                union,
                part,
                result,
                Request.allColumns(result),
                (column, value, row) -> new DataException(refusal(
                                column,
                                "the column "
                                        + Messages.quote(column.name()) + " would become "
                                        + column.type().withArticle()
                                        + ", which cannot hold " + Messages.quote(value.text(0))
                                        + ". Convert the new rows to the type of the old.")
                        .about(value.text(0))));
    }

    /** Returns a writer of the new rows, which puts them under the table's columns for another. */
    public Sink.Writer before(Sink.Writer writer) {
        UnaryOperator<Chunk> aligning = aligning(added, schema());
        return new Sink.Writer() {
            @Override
            public void write(Chunk chunk) {
                writer.write(aligning.apply(chunk));
            }

            @Override
            public void commit() {
                writer.commit();
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }
}
