package io.dstream.stats.encode;

import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.encode.EncodeStage;
import io.dstream.stats.internal.encode.EncodingRule;
import io.dstream.stats.internal.encode.FittedLevels;
import io.dstream.stats.internal.encode.ImputeRule;
import io.dstream.stats.internal.encode.LabelRule;
import io.dstream.stats.internal.encode.LookupRule;
import io.dstream.stats.internal.encode.OneHotRule;
import io.dstream.stats.internal.encode.StandardizeRule;
import io.dstream.stats.internal.json.DocumentFormat;
import io.dstream.stats.internal.json.DocumentValue;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Fitted encoders: a step that replaces each encoded column in its place. The columns that come out are settled by the
 * fit, whatever the new rows hold. See {@link Encoding}.
 */
public final class Encoders implements Step {
    private static final long serialVersionUID = 1;
    private static final DocumentFormat FORMAT = new DocumentFormat("dstream encoders", 1);

    @SuppressWarnings("serial") // The lists of List.copyOf are serializable.
    private final List<EncodingRule> rules;

    Encoders(List<EncodingRule> rules) {
        this.rules = List.copyOf(rules);
    }

    /** Reads what {@link #save} wrote, in this release or an earlier one. */
    public static Encoders load(Path file) {
        return of(FORMAT.read(file));
    }

    /** Reads the same from a stream, such as a resource, under a name for messages. The stream is not closed. */
    public static Encoders load(InputStream stream, String name) {
        return of(FORMAT.read(stream, name));
    }

    private static Encoders of(DocumentValue document) {
        return new Encoders(
                document.get("encoders").asList().stream().map(Encoders::read).toList());
    }

    private static EncodingRule read(DocumentValue saved) {
        String column = saved.get("column").asText();
        String kind = saved.get("kind").asText();
        return switch (kind) {
            case LabelRule.KIND -> new LabelRule(column, FittedLevels.read(saved));
            case OneHotRule.KIND ->
                new OneHotRule(
                        column, FittedLevels.read(saved), saved.get("other").asBoolean());
            case LookupRule.FREQUENCY, LookupRule.TARGET_MEAN, LookupRule.WEIGHT_OF_EVIDENCE ->
                LookupRule.read(column, kind, saved);
            case ImputeRule.KIND -> ImputeRule.read(column, saved);
            case StandardizeRule.KIND -> StandardizeRule.read(column, saved);
            default -> throw saved.get("kind").invalid("there is no encoder " + Messages.quote(kind));
        };
    }

    /** Writes the encoders as JSON, and leaves the stream open. */
    public void save(OutputStream out) throws IOException {
        FORMAT.write(out, json -> {
            json.writeArrayFieldStart("encoders");
            for (EncodingRule rule : rules) {
                json.writeStartObject();
                json.writeStringField("column", rule.column());
                json.writeStringField("kind", rule.kind());
                rule.write(json);
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    @Override
    public Stage plan(Schema input) {
        return new EncodeStage(input, rules);
    }

    @Override
    public Locality locality() {
        return rules.stream().anyMatch(rule -> rule instanceof LookupRule lookup && lookup.folds() > 1)
                ? Locality.STREAM
                : Locality.ROW;
    }

    @Override
    public String describe() {
        return "encode "
                + Messages.list(rules.stream()
                        .map(rule -> rule.column() + "=" + rule.kind())
                        .toList());
    }
}
