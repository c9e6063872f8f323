package io.dstream.sources.jsonl.internal;

import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.TextOptions;
import java.util.List;

/** What the user has said of a source of JSON Lines. */
public final class JsonlOptions extends TextOptions<JsonlOptions> {
    public boolean onlyDeclared;
    public boolean isMultiline;

    public JsonlOptions(List<Input> inputs) {
        super(inputs);
    }
}
