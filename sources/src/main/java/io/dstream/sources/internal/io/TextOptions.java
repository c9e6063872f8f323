package io.dstream.sources.internal.io;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.internal.convert.DatePattern;
import io.dstream.sources.Compression;
import io.dstream.sources.TextFileSource;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user has said of a source of text, in any format. */
public abstract class TextOptions<T extends TextOptions<T>> extends CopyOnWrite<T> implements TextFileSource.Options {
    public List<Input> inputs;
    public Map<String, Type> types = Map.of();

    /** The pattern for any column whose values all fit it. */
    public @Nullable DatePattern datePattern;

    /** The patterns that columns must fit. */
    public Map<String, DatePattern> columnDatePatterns = Map.of();

    /** The columns that each file must have, all of which are then read. */
    public @Nullable Schema expected;

    public @Nullable String sourceColumn;
    public int chunkSize = Source.DEFAULT_CHUNK_SIZE;

    protected TextOptions(List<Input> inputs) {
        this.inputs = inputs;
    }

    @Override
    public void decompress(Compression format) {
        inputs = inputs.stream().map(input -> input.compressedBy(format)).toList();
    }

    @Override
    public void setSourceColumn(String name) {
        sourceColumn = name;
    }

    @Override
    public void setChunkSize(int rows) {
        chunkSize = rows;
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public List<String> inputNames() {
        return inputs.stream().map(Input::name).toList();
    }

    @Override
    public void discardCopies() {
        inputs.forEach(input -> input.stored().discard());
    }

    public void declare(String column, Type type) {
        types = Copies.plus(types, column, type);
    }

    public void expect(Schema columns) {
        expected = columns;
        Map<String, Type> all = new LinkedHashMap<>(types);
        columns.fields().forEach(field -> all.put(field.name(), field.type()));
        types = all;
    }

    /** Returns a request that also has the expected columns, which come first, so that their values are checked. */
    public Request widen(Request request) {
        if (expected == null) {
            return request;
        }
        BitSet columns = Request.allColumns(expected);
        columns.or(request.columns());
        return new Request(request.run(), columns, request.limit(), null);
    }

    /** Takes what the format calls its columns. */
    public void setDatePattern(String pattern, String columns) {
        if (datePattern != null) {
            throw new PlanException("Only one date format can be for all " + columns + ". Give each its column.");
        }
        datePattern = new DatePattern(pattern);
    }

    public void addDatePattern(String column, String pattern) {
        columnDatePatterns = Copies.plus(columnDatePatterns, column, new DatePattern(pattern));
    }

    /** Returns the columns of the text, followed by the source column if there is one. */
    public List<Field> withSourceColumn(List<Field> columns) {
        return sourceColumn == null ? columns : Copies.plus(columns, new Field(sourceColumn, Type.STRING));
    }
}
