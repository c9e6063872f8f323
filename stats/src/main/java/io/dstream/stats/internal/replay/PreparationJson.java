package io.dstream.stats.internal.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.expr.Assignment;
import io.dstream.stats.internal.design.DesignJson;
import io.dstream.stats.internal.encode.EncodeStep;
import io.dstream.stats.internal.json.DocumentFormat;
import io.dstream.stats.internal.json.DocumentValue;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.step.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A preparation as the fields {@code steps} and {@code response_steps} of a saved fit. */
public final class PreparationJson {
    private static final DocumentFormat KEY = new DocumentFormat("step", 1);

    private PreparationJson() {}

    /** Writes those of the fields that have steps. */
    public static void write(Preparation preparation, JsonGenerator json) throws IOException {
        write("steps", preparation.steps(), json);
        write("response_steps", preparation.ofResponse(), json);
    }

    private static void write(String field, List<Derivation> steps, JsonGenerator json) throws IOException {
        if (steps.isEmpty()) {
            return;
        }
        json.writeArrayFieldStart(field);
        for (Derivation step : steps) {
            json.writeStartObject();
            write(step, json);
            if (step.rescaling() != null) {
                write(step.rescaling().spread(), json);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void write(Derivation step, JsonGenerator json) throws IOException {
        json.writeStringField("step", step.description());
        writeTexts("reads", step.reads(), json);
        writeTexts("writes", step.writes(), json);
        Derivation.Rescaling rescaling = step.rescaling();
        if (rescaling != null) {
            json.writeNumberField("mean", rescaling.mean());
            json.writeNumberField("scale", rescaling.scale());
        }
        if (step.replay() instanceof MutateStep mutate) {
            json.writeStringField(
                    "expression", mutate.assignments().get(0).value().toString());
        } else if (step.replay() instanceof EncodeStep encoders) {
            encoders.write(json);
        } else if (step.replay() instanceof Scores scores) {
            scores.write(json);
        }
    }

    /** It is no part of a {@link #key}, since a step that was loaded may not know it. */
    private static void write(Derivation.Spread spread, JsonGenerator json) throws IOException {
        writeIfKnown("sd", spread.deviation(), json);
        writeIfKnown("min", spread.min(), json);
        writeIfKnown("max", spread.max(), json);
    }

    private static void writeIfKnown(String field, double value, JsonGenerator json) throws IOException {
        if (Double.isFinite(value)) {
            json.writeNumberField(field, value);
        }
    }

    static void writeTexts(String field, List<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(field);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    /** Returns a text that is equal for steps that do the same, with all that they have learnt. */
    static String key(Derivation step) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            KEY.write(text, json -> write(step, json));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString(StandardCharsets.UTF_8);
    }

    public static Preparation read(DocumentValue document) {
        return new Preparation(steps(document, "steps", false), steps(document, "response_steps", true), false);
    }

    private static List<Derivation> steps(DocumentValue document, String field, boolean mustRescale) {
        return document.has(field)
                ? document.get(field).asList().stream()
                        .map(saved -> step(saved, mustRescale))
                        .toList()
                : List.of();
    }

    private static Derivation step(DocumentValue saved, boolean mustRescale) {
        List<String> writes = saved.get("writes").asTexts();
        Derivation step = new Derivation(
                saved.get("step").asText(), saved.get("reads").asTexts(), writes, replay(saved, writes), true, null);
        return mustRescale || saved.has("mean")
                ? step.rescaledBy(
                        saved.get("mean").asDouble(),
                        saved.get("scale").asDouble(),
                        new Derivation.Spread(
                                saved.doubleOrNaN("sd"), saved.doubleOrNaN("min"), saved.doubleOrNaN("max")))
                : step;
    }

    private static @Nullable Step replay(DocumentValue saved, List<String> writes) {
        if (saved.has("expression")) {
            if (writes.size() != 1 || writes.get(0).isEmpty()) {
                throw saved.get("writes").invalid("an expression gives one column");
            }
            return new MutateStep(
                    List.of(new Assignment(writes.get(0), DesignJson.expression(saved.get("expression")))));
        }
        if (saved.has("encoders")) {
            return EncodeStep.read(saved);
        }
        return saved.has("scores") ? Scores.read(saved) : null;
    }
}
