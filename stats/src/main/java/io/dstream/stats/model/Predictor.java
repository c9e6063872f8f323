package io.dstream.stats.model;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.design.ComputedColumnsStage;
import io.dstream.stats.internal.design.Constraint;
import io.dstream.stats.internal.design.DesignJson;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.glm.LinkFunctions;
import io.dstream.stats.internal.json.DocumentFormat;
import io.dstream.stats.internal.json.DocumentValue;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.replay.Preparation;
import io.dstream.stats.internal.replay.PreparationJson;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fitted regression as a step that appends the column {@code prediction}: the mean of a {@link Glm}, or the logarithm
 * of the relative hazard of a {@link Cox} model. A row with a missing value or in an empty cell gets a null, and a level that the fit never saw
 * is an error. Immutable.
 *
 * <p>It repeats the learnt steps that came before its fit, such as {@code center}, unless its own pipeline has the very same ones,
 * and it undoes those that centered or standardized the response. Rows whose values look as if they had been through such a step
 * elsewhere are refused, unless you choose {@link #forRawRows} or {@link #forPreparedRows}.
 */
public final class Predictor implements InputAwareStep {
    private static final long serialVersionUID = 1;
    private static final DocumentFormat FORMAT = new DocumentFormat("dstream model", 2);

    /** A model with no learnt steps or constraints is saved in the version that has none. */
    private static final DocumentFormat PLAIN_FORMAT = new DocumentFormat(FORMAT.name(), 1);

    private final String model;
    private final DesignMatrix design;
    private final double[] estimates;

    @SuppressWarnings("serial") // The JDK's lists are serializable.
    private final List<Constraint> constraints;

    private final @Nullable Expr offset;
    private final Link link;
    private final Usage usage;

    /** How the model meets new rows. */
    private record Usage(Preparation preparation, String column, boolean skipsUnseen) implements Serializable {}

    Predictor(
            String model,
            DesignMatrix design,
            double[] estimates,
            List<Constraint> constraints,
            @Nullable Expr offset,
            Link link) {
        this(model, design, estimates, constraints, offset, link, new Usage(Preparation.NONE, "prediction", false));
    }

    private Predictor(
            String model,
            DesignMatrix design,
            double[] estimates,
            List<Constraint> constraints,
            @Nullable Expr offset,
            Link link,
            Usage usage) {
        this.model = model;
        this.design = design;
        this.estimates = estimates;
        this.constraints = constraints;
        this.offset = offset;
        this.link = link;
        this.usage = usage;
    }

    /** Reads what {@link #save} wrote. */
    public static Predictor load(Path file) {
        return of(FORMAT.read(file));
    }

    /** Reads the same from a stream, such as a resource, under a name for messages. The stream is not closed. */
    public static Predictor load(InputStream stream, String name) {
        return of(FORMAT.read(stream, name));
    }

    private static Predictor of(DocumentValue document) {
        DesignMatrix design = DesignJson.design(document);
        return new Predictor(
                        document.get("model").asText(),
                        design,
                        DesignJson.estimates(document),
                        DesignJson.constraints(document, design),
                        document.has("offset") ? DesignJson.expression(document.get("offset")) : null,
                        link(document.get("link")))
                .after(PreparationJson.read(document));
    }

    private static Link link(DocumentValue name) {
        try {
            return Link.parse(name.asText());
        } catch (PlanException unknown) {
            throw name.invalid(Messages.quote(name.asText()) + " is not a link");
        }
    }

    /** Writes the model as versioned JSON, and leaves the stream open. */
    public void save(OutputStream out) throws IOException {
        (usage.preparation.isEmpty() && constraints.isEmpty() ? PLAIN_FORMAT : FORMAT).write(out, json -> {
            json.writeStringField("model", model);
            json.writeStringField("link", link.toString());
            if (offset != null) {
                json.writeStringField("offset", offset.toString());
            }
            PreparationJson.write(usage.preparation, json);
            DesignJson.write(design, estimates, json);
            DesignJson.write(constraints, json);
        });
    }

    /** Returns the design, which is a step of its own. */
    public Design design() {
        return design;
    }

    /** Returns this step with another name for its column. */
    public Predictor named(String name) {
        return with(new Usage(usage.preparation, name, usage.skipsUnseen));
    }

    /** Returns this step with a null, rather than an error, for a row with a level that the fit never saw. */
    public Predictor nullForUnseenLevels() {
        return with(new Usage(usage.preparation, usage.column, true));
    }

    /** Returns this step for rows that have been through the learnt steps elsewhere, so that it repeats and undoes none. */
    public Predictor forPreparedRows() {
        return after(Preparation.NONE);
    }

    /** Returns this step for rows that have not, so that it repeats the steps even if the rows look prepared. */
    public Predictor forRawRows() {
        return after(usage.preparation.forRawRows());
    }

    /** Returns this model with those of the steps before its fit that its variables and any response depend on. */
    Predictor after(EarlierSteps earlier, @Nullable Expr response) {
        if (!earlier.haveLearnt()) {
            return this;
        }
        BitSet columns = new BitSet();
        readers(earlier.schema()).forEach(reader -> columns.or(reader.reads()));
        return after(earlier.preparationOf(columns, response));
    }

    private Predictor after(Preparation preparation) {
        return with(new Usage(preparation, usage.column, usage.skipsUnseen));
    }

    private Predictor with(Usage other) {
        return new Predictor(model, design, estimates, constraints, offset, link, other);
    }

    /** Returns the step that gives the linear predictor, such as the log odds, rather than the mean. */
    public Predictor linear() {
        return new Predictor(model, design, estimates, constraints, offset, Link.IDENTITY, usage);
    }

    @Override
    public Stage plan(Schema input) {
        return usage.preparation.before(this::planPrepared, List.of(usage.column), input);
    }

    @Override
    public Step following(Pipeline rows) {
        return input -> after(usage.preparation.remainingFor(rows)).plan(input);
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    private Stage planPrepared(Schema input) {
        Projection output = Projection.from(input)
                .add(new Field(usage.column, Type.FLOAT64))
                .build();
        return new ComputedColumnsStage(output, () -> readers(input), Combination::new);
    }

    @Override
    public String describe() {
        return "predict " + usage.column + " by the " + model;
    }

    /** Returns the readers of the design's variables, and last that of any offset. */
    private List<VariableReader> readers(Schema input) {
        List<VariableReader> readers = new ArrayList<>(design.readers(input, usage.skipsUnseen));
        if (offset != null) {
            readers.add(VariableReader.ofNumbers(Variable.of(offset.toString(), offset), input));
        }
        return readers;
    }

    private final class Combination implements ComputedColumnsStage.Kernel {
        private double[] term = {};
        private double[][] workspace = Constraint.workspace(0);

        @Override
        public void compute(int index, double[][] variables, int rows, double[] out) {
            if (term.length < rows) {
                term = new double[out.length];
                workspace = Constraint.workspace(constraints.isEmpty() ? 0 : out.length);
            }
            Arrays.fill(out, 0, rows, 0);
            for (int position = 0; position < estimates.length; position++) {
                design.compute(position, variables, rows, term);
                VectorMath.addMultiple(out, estimates[position], term, rows);
            }
            if (offset != null) {
                VectorMath.addMultiple(out, 1, variables[variables.length - 1], rows);
            }
            constraints.forEach(constraint -> constraint.blankBreaches(variables, rows, workspace, out));
            if (link == Link.INVERSE) {
                requirePositive(out, rows);
            }
            LinkFunctions.toMeans(link, out, rows);
            usage.preparation.restoreScale(out, rows);
        }

        private void requirePositive(double[] predictors, int rows) {
            for (int row = 0; row < rows; row++) {
                if (predictors[row] <= 0) {
                    throw new RowException(
                            row,
                            Diagnostic.of(
                                            "column " + Messages.quote(usage.column) + ": the linear predictor is "
                                                    + predictors[row]
                                                    + ", for which the inverse link gives no positive mean. Leave such rows out, or fit with ",
                                            Remedy.of("link").with("log", "Link.LOG"),
                                            ".")
                                    .inColumn(usage.column));
                }
            }
        }
    }
}
