package io.dstream.stats.features;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Copies;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Appends as float64 every product of two or more of some columns, up to a degree: {@code a_pow2}, {@code a_times_b},
 * {@code b_pow2}, {@code a_pow3}, {@code a_pow2_times_b} and so on.
 *
 * @param columns columns of numbers
 * @param degree the most factors in a product, from 2 to 20
 * @param mixesColumns whether a product may be of different columns
 */
public record Poly(List<String> columns, int degree, boolean mixesColumns) implements Step {
    private static final int MAX_DEGREE = 20;

    /** Checks the degree. */
    public Poly {
        columns = ColumnNames.atLeastOne("poly", columns);
        if (degree < 2 || degree > MAX_DEGREE) {
            throw new PlanException("The degree of poly must be from 2 to " + MAX_DEGREE + ", not " + degree + ".");
        }
    }

    /** Returns the step for all products up to a degree. */
    public static Poly of(int degree, String... columns) {
        return new Poly(List.of(columns), degree, true);
    }

    /** Leaves out the products of different columns. */
    public Poly powersOnly() {
        return new Poly(columns, degree, false);
    }

    @Override
    public Stage plan(Schema input) {
        List<Field> fields = FeatureColumns.fields(input, columns);
        List<Assignment> results = new ArrayList<>();
        List<List<Field>> products = fields.stream().map(List::of).toList();
        for (int factors = 2; factors <= degree; factors++) {
            List<List<Field>> longer = new ArrayList<>();
            for (List<Field> product : products) {
                int last = fields.indexOf(product.get(product.size() - 1));
                for (Field next : fields.subList(last, mixesColumns ? fields.size() : last + 1)) {
                    longer.add(Copies.plus(product, next));
                }
                FeatureColumns.checkCount("poly", (double) results.size() + longer.size());
            }
            longer.forEach(product -> results.add(column(product, input)));
            products = longer;
        }
        return FeatureColumns.append(input, results);
    }

    private static Assignment column(List<Field> factors, Schema input) {
        String name = factors.stream()
                .distinct()
                .map(factor -> power(factor.name(), Collections.frequency(factors, factor)))
                .collect(Collectors.joining("_times_"));
        Expr product = factors.stream()
                .map(factor -> FeatureColumns.number("poly", input, factor, true))
                .reduce(Expr::times)
                .orElseThrow();
        return new Assignment(name, product);
    }

    private static String power(String name, int exponent) {
        return exponent == 1 ? name : name + "_pow" + exponent;
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return "poly " + String.join(", ", columns) + " to degree " + degree;
    }
}
