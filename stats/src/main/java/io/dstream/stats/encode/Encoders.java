package io.dstream.stats.encode;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.stats.json.JsonFormat;
import io.dstream.stats.json.JsonValue;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Fitted encoders: a step that replaces each encoded column in its place. The columns that come out are settled by the
 * fit, whatever the new rows hold. See {@link Encoding}.
 */
public final class Encoders implements Step {
    private static final long serialVersionUID = 1;
    private static final JsonFormat FORMAT = new JsonFormat("dstream encoders", 1);

    @SuppressWarnings("serial") // The lists of List.copyOf are serializable.
    private final List<Rule> rules;

    Encoders(List<Rule> rules) {
        this.rules = List.copyOf(rules);
    }

    /** Reads what {@link #save} wrote, in this release or an earlier one. */
    public static Encoders load(Path file) {
        return new Encoders(FORMAT.read(file).get("encoders").asList().stream()
                .map(Encoders::read)
                .toList());
    }

    private static Rule read(JsonValue saved) {
        String column = saved.get("column").asText();
        String kind = saved.get("kind").asText();
        return switch (kind) {
            case Label.KIND -> new Label(column, Levels.read(saved));
            case OneHot.KIND ->
                new OneHot(column, Levels.read(saved), saved.get("other").asBoolean());
            case Lookup.FREQUENCY, Lookup.TARGET_MEAN, Lookup.WEIGHT_OF_EVIDENCE -> Lookup.read(column, kind, saved);
            case Fill.KIND -> Fill.read(column, saved);
            case Scale.KIND -> Scale.read(column, saved);
            default -> throw saved.get("kind").invalid("there is no encoder " + Messages.quote(kind));
        };
    }

    /** Writes the encoders as JSON, and leaves the stream open. */
    public void save(OutputStream out) throws IOException {
        FORMAT.write(out, json -> {
            json.writeArrayFieldStart("encoders");
            for (Rule rule : rules) {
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
        return rules.stream().anyMatch(rule -> rule instanceof Lookup lookup && lookup.folds() > 1)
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

    static PlanException twice(String column) {
        return new PlanException("The column " + Messages.quote(column) + " is encoded twice. Use two encode steps.");
    }
}
