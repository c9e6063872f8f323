package io.dstream.internal.exec;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.function.ToIntFunction;

/** Collects one column of a source in memory. */
public final class ColumnCollector {
    private ColumnCollector() {}

    public static Column read(Source source, ToIntFunction<Schema> choice) {
        return Driver.run(source.settings(), run -> {
            Schema schema = source.draftSchema(run);
            int position = choice.applyAsInt(schema);
            if (position < 0 || position >= schema.size()) {
                throw new PlanException(Diagnostic.of("No column is at position " + position
                                + ". They count from 0, and are: " + Messages.list(schema.names()) + ".")
                        .as(PlanException.Kind.UNKNOWN_COLUMN));
            }
            BitSet wanted = new BitSet();
            wanted.set(position);
            try (Dstream rows = source.scan(new Request(run, wanted))) {
                return collect(rows, position, MemoryBudget.of(run));
            }
        });
    }

    private static Column collect(Dstream rows, int position, MemoryBudget budget) {
        Field field = rows.schema().field(position);
        ColumnBuffer whole = ColumnBuffer.of(field.type());
        long bytes = 0;
        while (rows.next()) {
            Column part = rows.getPos(position);
            bytes += part.byteSize(0, part.size());
            if (bytes > budget.chunk()) {
                throw budget.exceeded(
                        Diagnostic.of("The column " + Messages.quote(field.name()))
                                .inColumn(field.name()),
                        budget.chunk(),
                        "Read it a chunk at a time with open()");
            }
            whole.append(part, 0, part.size());
        }
        return whole.column();
    }
}
