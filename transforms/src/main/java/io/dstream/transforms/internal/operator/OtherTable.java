package io.dstream.transforms.internal.operator;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The second input of a step. A source is tied to its machine, so what is serialized is its rows. */
public record OtherTable(Source source) implements Serializable {
    /** Returns a few words for {@code Pipeline.explain}. */
    public String describe() {
        return Messages.describe(source);
    }

    private Object writeReplace() {
        DataFrame frame = source.memCopy();
        List<Values> columns = new ArrayList<>();
        for (Field field : frame.schema().fields()) {
            Column column = frame.column(field.name());
            List<@Nullable Object> cells = new ArrayList<>();
            for (int row = 0; row < column.size(); row++) {
                cells.add(column.getObject(row));
            }
            columns.add(new Values(field.name(), field.type(), cells));
        }
        return new Rows(columns);
    }

    private record Values(String name, Type type, List<@Nullable Object> cells) implements Serializable {}

    private record Rows(List<Values> columns) implements Serializable {
        private Object readResolve() {
            FrameBuilder frame = DataFrame.builder();
            columns.forEach(column ->
                    frame.add(column.name(), column.type(), column.cells().toArray()));
            return new OtherTable(frame.build());
        }
    }
}
