package io.dstream.sources.jsonl.internal;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.sources.internal.io.Input;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a source.
 *
 * @param datePattern the pattern for any strings that all fit it
 * @param datePatterns the patterns that columns must fit
 */
public record JsonlOptions(
        List<Input> inputs,
        Map<String, Type> types,
        boolean onlyDeclared,
        @Nullable DatePattern datePattern,
        Map<String, DatePattern> datePatterns,
        @Nullable String sourceColumn,
        int chunkSize) {
    public JsonlOptions(List<Input> inputs) {
        this(inputs, Map.of(), false, null, Map.of(), null, Source.DEFAULT_CHUNK_SIZE);
    }

    public JsonlOptions withInputs(List<Input> others) {
        return new JsonlOptions(others, types, onlyDeclared, datePattern, datePatterns, sourceColumn, chunkSize);
    }

    public JsonlOptions withTypes(Map<String, Type> declared, boolean only) {
        return new JsonlOptions(inputs, declared, only, datePattern, datePatterns, sourceColumn, chunkSize);
    }

    public JsonlOptions withPatterns(@Nullable DatePattern ofAny, Map<String, DatePattern> ofColumns) {
        return new JsonlOptions(inputs, types, onlyDeclared, ofAny, ofColumns, sourceColumn, chunkSize);
    }

    public JsonlOptions withOutput(@Nullable String nameOfSource, int rows) {
        return new JsonlOptions(inputs, types, onlyDeclared, datePattern, datePatterns, nameOfSource, rows);
    }
}
