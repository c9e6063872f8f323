package io.dstream.stats.internal.design;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.json.DocumentValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** A design as the fields {@code variables}, {@code terms} and {@code constraints} of a saved model. */
public final class DesignJson {
    private DesignJson() {}

    /** Writes the two fields, each term with its estimate. */
    public static void write(DesignMatrix design, double[] estimates, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("variables");
        for (DesignMatrix.Input input : design.inputs()) {
            json.writeStartObject();
            json.writeStringField("name", input.label());
            json.writeStringField("expression", input.value().toString());
            List<String> levels = input.levels();
            if (levels != null) {
                json.writeFieldName("levels");
                json.writeArray(levels.toArray(String[]::new), 0, levels.size());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        writeTerms(design, "estimate", estimates, json);
    }

    /** Writes the field {@code constraints}, if there are any. */
    public static void write(List<Constraint> constraints, JsonGenerator json) throws IOException {
        if (!constraints.isEmpty()) {
            json.writeArrayFieldStart("constraints");
            for (Constraint constraint : constraints) {
                json.writeStartObject();
                writeTerms(constraint.columns(), "factor", constraint.factors(), json);
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private static void writeTerms(DesignMatrix design, String field, double[] numbers, JsonGenerator json)
            throws IOException {
        List<String> names = design.names();
        List<DesignColumn> columns = design.columns();
        json.writeArrayFieldStart("terms");
        for (int index = 0; index < columns.size(); index++) {
            json.writeStartObject();
            json.writeStringField("name", names.get(index));
            json.writeArrayFieldStart("product");
            for (DesignColumn.Part part : columns.get(index).parts()) {
                boolean isNumber = part.level() == DesignColumn.Part.NUMBER;
                json.writeArray(new int[] {part.variable(), part.level()}, 0, isNumber ? 1 : 2);
            }
            json.writeEndArray();
            json.writeNumberField(field, numbers[index]);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Reads the design of a document. */
    public static DesignMatrix design(DocumentValue document) {
        List<DesignMatrix.Input> inputs = document.get("variables").asList().stream()
                .map(DesignJson::input)
                .toList();
        return terms(document, inputs);
    }

    /** Reads any constraints of a document on the variables of its design. */
    public static List<Constraint> constraints(DocumentValue document, DesignMatrix design) {
        return !document.has("constraints")
                ? List.of()
                : document.get("constraints").asList().stream()
                        .map(each -> new Constraint(terms(each, design.inputs()), numbers(each, "factor")))
                        .toList();
    }

    private static DesignMatrix terms(DocumentValue document, List<DesignMatrix.Input> inputs) {
        List<DocumentValue> terms = document.get("terms").asList();
        if (terms.isEmpty() || terms.size() > Design.MAX_COLUMNS) {
            throw document.get("terms").invalid("there must be from 1 to " + Design.MAX_COLUMNS + " terms");
        }
        List<DesignColumn> columns = new ArrayList<>();
        for (DocumentValue term : terms) {
            columns.add(new DesignColumn(term.get("product").asList().stream()
                    .map(part -> part(part, inputs))
                    .toList()));
        }
        return new DesignMatrix(inputs, columns);
    }

    /** Reads the estimates of a document. */
    public static double[] estimates(DocumentValue document) {
        return numbers(document, "estimate");
    }

    private static double[] numbers(DocumentValue document, String field) {
        return document.get("terms").asList().stream()
                .mapToDouble(term -> finite(term.get(field)))
                .toArray();
    }

    /** Reads text as an expression. */
    public static Expr expression(DocumentValue text) {
        try {
            return Expr.parse(text.asText());
        } catch (PlanException malformed) {
            throw text.invalid(Messages.quote(text.asText()) + " is not an expression");
        }
    }

    private static double finite(DocumentValue number) {
        if (!Double.isFinite(number.asDouble())) {
            throw number.invalid("it must be finite");
        }
        return number.asDouble();
    }

    private static DesignMatrix.Input input(DocumentValue variable) {
        List<String> levels = variable.has("levels") ? variable.get("levels").asTexts() : null;
        if (levels != null && (levels.size() > Design.MAX_COLUMNS || new HashSet<>(levels).size() < levels.size())) {
            throw variable.get("levels").invalid("there may be up to " + Design.MAX_COLUMNS + ", each once");
        }
        return new DesignMatrix.Input(variable.get("name").asText(), expression(variable.get("expression")), levels);
    }

    private static DesignColumn.Part part(DocumentValue part, List<DesignMatrix.Input> inputs) {
        List<DocumentValue> indexes = part.asList();
        if (!indexes.isEmpty()) {
            int variable = index(indexes.get(0), inputs.size());
            List<String> levels = inputs.get(variable).levels();
            if (indexes.size() == (levels == null ? 1 : 2)) {
                return new DesignColumn.Part(
                        variable, levels == null ? DesignColumn.Part.NUMBER : index(indexes.get(1), levels.size()));
            }
        }
        throw part.invalid("expected the index of a variable and, if that has levels, of one of them");
    }

    private static int index(DocumentValue index, int size) {
        if (index.asLong() < 0 || index.asLong() >= size) {
            throw index.invalid("an index here must be from 0 and below " + size);
        }
        return (int) index.asLong();
    }
}
