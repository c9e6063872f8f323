package io.dstream.transforms;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;

/** Gives the name and type of each column. It reads no row, but asks for every column so that no type stays a guess. */
record SchemaTable() implements Step {
    @Override
    public Stage plan(Schema input) {
        Schema schema = Schema.of(new Field("name", Type.STRING), new Field("type", Type.STRING));
        Object[] types =
                input.fields().stream().map(field -> field.type().name()).toArray();
        Column[] columns = {Column.of(Type.STRING, input.names().toArray()), Column.of(Type.STRING, types)};
        return new Summary(schema, Request.allColumns(input), unread -> columns);
    }

    @Override
    public String describe() {
        return "schema";
    }
}
