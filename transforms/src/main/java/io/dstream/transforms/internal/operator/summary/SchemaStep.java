package io.dstream.transforms.internal.operator.summary;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Gives the name and type of each column. It reads no row, but asks for every column so that no type stays a guess. */
public record SchemaStep() implements Step {
    public static final Schema SCHEMA = Schema.of(new Field("name", Type.STRING), new Field("type", Type.STRING));

    @Override
    public Stage plan(Schema input) {
        return new SummaryStage(SCHEMA, Request.allColumns(input), unread -> columnsOf(input));
    }

    public static Column[] columnsOf(Schema input) {
        Object[] types = input.fields().stream()
                .map(field -> field.type().hasUnit()
                        ? field.type().name()
                        : field.type().toString())
                .toArray();
        return new Column[] {Column.of(Type.STRING, input.names().toArray()), Column.of(Type.STRING, types)};
    }

    @Override
    public String describe() {
        return "schema";
    }
}
