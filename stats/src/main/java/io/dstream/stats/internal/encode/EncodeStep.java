package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.json.DocumentValue;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.step.Stage;
import java.io.IOException;
import java.util.List;

/** Applies fitted rules, each of which a later model can save and repeat alone. */
public record EncodeStep(List<EncodingRule> rules) implements LearningStep {
    /** Reads the field {@code encoders} of a document. */
    public static EncodeStep read(DocumentValue document) {
        return new EncodeStep(
                document.get("encoders").asList().stream().map(EncodeStep::rule).toList());
    }

    private static EncodingRule rule(DocumentValue saved) {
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

    /** Writes the field {@code encoders}. */
    public void write(JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("encoders");
        for (EncodingRule rule : rules) {
            json.writeStartObject();
            json.writeStringField("column", rule.column());
            json.writeStringField("kind", rule.kind());
            rule.write(json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Tells whether it only fills in missing values, so that applying it twice does no harm. */
    public boolean onlyImputes() {
        return rules.stream().allMatch(ImputeRule.class::isInstance);
    }

    @Override
    public Stage plan(Schema input) {
        return new EncodeStage(input, rules);
    }

    @Override
    public List<Derivation> derivations(Schema input) {
        return rules.stream().map(rule -> derivation(rule, input)).toList();
    }

    private static Derivation derivation(EncodingRule rule, Schema input) {
        Derivation derivation = Derivation.of(
                new EncodeStep(List.of(rule.forNewRows())),
                List.of(input.field(rule.column()).name()),
                rule.plan(input).stream().map(Field::name).toList());
        return rule instanceof StandardizeRule scale
                ? derivation.rescaledBy(
                        scale.mean(),
                        scale.deviation(),
                        new Derivation.Spread(scale.deviation(), scale.min(), scale.max()))
                : derivation;
    }

    @Override
    public String describe() {
        return "encode "
                + Messages.list(rules.stream()
                        .map(rule -> rule.column() + "=" + rule.kind())
                        .toList());
    }
}
