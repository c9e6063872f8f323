package io.dstream.sources.lines.internal;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.TextOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user has said of a source of lines. */
public final class LinesOptions extends TextOptions<LinesOptions> {
    public Charset encoding = StandardCharsets.UTF_8;
    public @Nullable String lineColumn;

    public LinesOptions(List<Input> inputs) {
        super(inputs);
    }

    public Schema schema() {
        List<Field> columns = withSourceColumn(List.of(new Field("line", Type.STRING)));
        return Schema.of(lineColumn == null ? columns : Copies.plus(columns, new Field(lineColumn, Type.INT64)));
    }
}
