package io.dstream.stats.internal.design;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.transforms.internal.operator.SlicedStage;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A fitted design: its variables with their levels, and the products of them that are its columns. */
public final class DesignMatrix implements Design {
    /** The design of {@code ~ 1}. */
    public static final DesignMatrix INTERCEPT = new DesignMatrix(List.of(), List.of(DesignColumn.INTERCEPT));

    private static final long serialVersionUID = 1;

    private final Input[] inputs;
    private final DesignColumn[] columns;
    private final String[] names;

    /** A variable with its levels, the reference first, or with none if it is a number. */
    record Input(String label, Expr value, @Nullable List<String> levels) implements Serializable {}

    DesignMatrix(List<Input> inputs, List<DesignColumn> columns) {
        this.inputs = inputs.toArray(Input[]::new);
        this.columns = columns.toArray(DesignColumn[]::new);
        this.names = columns.stream().map(this::name).toArray(String[]::new);
    }

    /** Returns the design of terms, given the levels of those variables that have any, by their index. */
    public static DesignMatrix of(ModelTerms terms, Map<Integer, List<String>> levels) {
        List<Input> inputs = new ArrayList<>();
        for (Variable variable : terms.variables()) {
            inputs.add(new Input(variable.label(), variable.value(), levels.get(inputs.size())));
        }
        DesignMatrix design = new DesignMatrix(inputs, TreatmentCoding.columns(terms, inputs));
        Set<String> names = new HashSet<>();
        for (String name : design.names()) {
            if (!names.add(name)) {
                throw new PlanException("The formula gives two columns called " + Messages.quote(name)
                        + ". Write a variable the same way in every term, or rename the column that has this name.");
            }
        }
        return design;
    }

    @Override
    public int size() {
        return columns.length;
    }

    @Override
    public List<String> names() {
        return List.of(names);
    }

    @Override
    public boolean hasIntercept() {
        return columns[0].parts().isEmpty();
    }

    /** Returns the design without its intercept. */
    public DesignMatrix withoutIntercept() {
        return new DesignMatrix(inputs(), columns().subList(hasIntercept() ? 1 : 0, size()));
    }

    /** Returns the design without some columns. */
    public DesignMatrix without(BitSet dropped) {
        return dropped.isEmpty()
                ? this
                : new DesignMatrix(
                        inputs(),
                        IntStream.range(0, size())
                                .filter(column -> !dropped.get(column))
                                .mapToObj(column -> columns[column])
                                .toList());
    }

    /** Tells whether a column is a product of variables of which at least one has levels. */
    public boolean isInteractionWithLevels(int column) {
        List<DesignColumn.Part> parts = columns[column].parts();
        return parts.size() > 1 && parts.stream().anyMatch(part -> part.level() != DesignColumn.Part.NUMBER);
    }

    /** Returns a reader for each variable in a table, which numbers levels as {@link #compute} takes them. */
    public List<VariableReader> readers(Schema schema) {
        return readers(schema, false);
    }

    /** Returns such readers, which may take a level that the design lacks for a missing value. */
    public List<VariableReader> readers(Schema schema, boolean skipsUnseen) {
        List<VariableReader> readers = new ArrayList<>();
        for (Input input : inputs) {
            Variable variable = Variable.of(input.label(), input.value());
            List<String> levels = input.levels();
            readers.add(
                    levels == null
                            ? new NumericVariableReader(variable, schema)
                            : new LevelReader(variable, schema, levels, skipsUnseen));
        }
        return readers;
    }

    /** Computes the first rows of one column from the values of the variables. NaN is missing, and stays so. */
    public void compute(int column, double[][] variables, int rows, double[] out) {
        columns[column].compute(variables, rows, out);
    }

    @Override
    public Stage plan(Schema input) {
        Schema schema = input.withFields(
                names().stream().map(name -> new Field(name, Type.FLOAT64)).toList());
        // A projection takes the complement of an index for a column that is computed.
        Projection output = Projection.of(
                schema, IntStream.range(0, size()).map(index -> ~index).toArray());
        return new SlicedStage(new ComputedColumnsStage(output, () -> readers(input), () -> this::compute), size());
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return "design " + Messages.list(names());
    }

    List<Input> inputs() {
        return List.of(inputs);
    }

    List<DesignColumn> columns() {
        return List.of(columns);
    }

    private String name(DesignColumn column) {
        return column.parts().isEmpty()
                ? "(Intercept)"
                : column.parts().stream().map(this::name).collect(Collectors.joining(":"));
    }

    private String name(DesignColumn.Part part) {
        Input input = inputs[part.variable()];
        List<String> levels = input.levels();
        return levels == null ? input.label() : input.label() + "[" + levels.get(part.level()) + "]";
    }
}
