package io.dstream.sources.internal.union;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.exec.Driver;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Writers must give some type to a column of nulls, but that is no reason to keep it from a column of another. */
public final class NullColumns {
    private NullColumns() {}

    /** Returns the columns of some rows, with no type for those of the named ones that prove to hold only nulls. */
    public static Schema withoutTypes(Schema schema, Set<String> names, Source rows) {
        List<Field> fields = new ArrayList<>(schema.fields());
        for (String name : names) {
            int position = schema.find(name);
            if (position >= 0 && isAllNull(rows, name)) {
                fields.set(
                        position, Inference.UNTYPED.field(schema.field(position).name(), Type.STRING));
            }
        }
        return Schema.of(fields);
    }

    private static boolean isAllNull(Source table, String name) {
        return Driver.run(table.settings().withNotices(notice -> {}), run -> {
            int position = table.draftSchema(run).position(name);
            BitSet column = new BitSet();
            column.set(position);
            try (Dstream rows = table.scan(new Request(run, column))) {
                while (rows.next()) {
                    if (!IntStream.range(0, rows.chunk().size())
                            .allMatch(rows.chunk().column(position)::isNull)) {
                        return false;
                    }
                }
                return true;
            }
        });
    }
}
