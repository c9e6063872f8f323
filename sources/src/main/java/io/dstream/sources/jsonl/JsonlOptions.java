package io.dstream.sources.jsonl;

import io.dstream.Type;
import io.dstream.sources.Input;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user said about a source. */
record JsonlOptions(
        List<Input> inputs,
        Map<String, Type> types,
        boolean onlyDeclared,
        @Nullable String sourceColumn,
        int chunkSize) {}
