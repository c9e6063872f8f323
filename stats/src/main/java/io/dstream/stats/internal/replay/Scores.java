package io.dstream.stats.internal.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.design.ComputedColumnsStage;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.json.DocumentFormat;
import io.dstream.stats.internal.json.DocumentValue;
import io.dstream.stats.model.Reduction;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Appends weighted sums of centered columns. */
public record Scores(Preparation preparation, List<String> columns, List<Double> means, List<Score> scores)
        implements Reduction {
    public static final DocumentFormat FORMAT = new DocumentFormat("dstream reduction", 1);

    /** A new column, and the weight in it of each of the old ones. */
    public record Score(String name, List<Double> weights) implements Serializable {}

    public static void requireCount(int count, int most) {
        if (count < 1 || count > most) {
            throw new PlanException("The number of scores must be from 1 to " + most + ", not " + count + ".");
        }
    }

    public static Scores read(DocumentValue document) {
        List<String> columns = document.get("columns").asTexts();
        List<Score> scores = document.get("scores").asList().stream()
                .map(score -> new Score(score.get("name").asText(), numbers(score.get("weights"), columns.size())))
                .toList();
        if (scores.isEmpty() || columns.isEmpty()) {
            throw document.get("scores").invalid("there must be a column and a score");
        }
        return new Scores(
                PreparationJson.read(document), columns, numbers(document.get("means"), columns.size()), scores);
    }

    private static List<Double> numbers(DocumentValue saved, int count) {
        double[] values = saved.asDoubles();
        if (values.length != count || !Arrays.stream(values).allMatch(Double::isFinite)) {
            throw saved.invalid("there must be a finite number for each column");
        }
        return Arrays.stream(values).boxed().toList();
    }

    @Override
    public void save(OutputStream out) throws IOException {
        FORMAT.write(out, this::write);
    }

    void write(JsonGenerator json) throws IOException {
        PreparationJson.write(preparation, json);
        PreparationJson.writeTexts("columns", columns, json);
        writeNumbers("means", means, json);
        json.writeArrayFieldStart("scores");
        for (Score score : scores) {
            json.writeStartObject();
            json.writeStringField("name", score.name());
            writeNumbers("weights", score.weights(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeNumbers(String field, List<Double> numbers, JsonGenerator json) throws IOException {
        json.writeFieldName(field);
        json.writeArray(numbers.stream().mapToDouble(Double::doubleValue).toArray(), 0, numbers.size());
    }

    @Override
    public Scores first(int count) {
        requireCount(count, scores.size());
        return new Scores(preparation, columns, means, List.copyOf(scores.subList(0, count)));
    }

    @Override
    public Scores forPreparedRows() {
        return after(Preparation.NONE);
    }

    @Override
    public Scores forRawRows() {
        return after(preparation.forRawRows());
    }

    private Scores after(Preparation other) {
        return new Scores(other, columns, means, scores);
    }

    /** Returns how it makes its columns. */
    public Derivation derivation() {
        Set<String> reads = preparation.inputs();
        Set<String> prepared = preparation.outputs();
        columns.stream().filter(column -> !prepared.contains(column)).forEach(reads::add);
        return Derivation.of(this, List.copyOf(reads), names());
    }

    private List<String> names() {
        return scores.stream().map(Score::name).toList();
    }

    /** Returns the columns of an input followed by some scores. */
    public static Projection output(Schema input, List<String> names) {
        Projection.Builder output = Projection.from(input);
        names.forEach(name -> output.add(new Field(name, Type.FLOAT64)));
        return output.build();
    }

    @Override
    public Stage plan(Schema input) {
        Step appending = prepared -> new ComputedColumnsStage(
                output(prepared, names()), () -> VariableReader.ofColumns(columns, prepared), () -> this::score);
        return preparation.before(appending, names(), input);
    }

    @Override
    public Step following(Pipeline rows) {
        return new Placed(rows);
    }

    private void score(int index, double[][] variables, int rows, double[] out) {
        Arrays.fill(out, 0, rows, 0);
        for (int column = 0; column < variables.length; column++) {
            double[] values = variables[column];
            double mean = means.get(column);
            double weight = scores.get(index).weights().get(column);
            for (int row = 0; row < rows; row++) {
                out[row] += weight * (values[row] - mean);
            }
        }
    }

    @Override
    public String describe() {
        return "score " + Messages.list(names()) + " from " + Messages.list(columns);
    }

    @SuppressWarnings("serial") // It stays within its pipeline.
    private final class Placed implements LearningStep {
        private final Pipeline rows;
        private volatile Scores planned = Scores.this;

        Placed(Pipeline rows) {
            this.rows = rows;
        }

        @Override
        public Stage plan(Schema input) {
            planned = after(preparation.remainingFor(rows));
            return planned.plan(input);
        }

        @Override
        public List<Derivation> derivations(Schema input) {
            return List.of(planned.derivation());
        }
    }
}
