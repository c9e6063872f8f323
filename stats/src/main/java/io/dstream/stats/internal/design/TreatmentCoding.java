package io.dstream.stats.internal.design;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.formula.ModelTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Turns terms into columns by R's rule: a variable leaves out its reference level where earlier columns span it. */
final class TreatmentCoding {
    private final ModelTerms terms;
    private final List<DesignMatrix.Input> inputs;
    private final List<DesignColumn> columns = new ArrayList<>();
    private boolean constantIsSpanned;

    private TreatmentCoding(ModelTerms terms, List<DesignMatrix.Input> inputs) {
        this.terms = terms;
        this.inputs = inputs;
        this.constantIsSpanned = terms.hasIntercept();
    }

    static List<DesignColumn> columns(ModelTerms terms, List<DesignMatrix.Input> inputs) {
        TreatmentCoding coding = new TreatmentCoding(terms, inputs);
        if (terms.hasIntercept()) {
            coding.columns.add(DesignColumn.INTERCEPT);
        }
        for (int term = 0; term < terms.products().size(); term++) {
            coding.add(term);
        }
        if (coding.columns.isEmpty()) {
            throw new PlanException("The formula has no terms. Add one, or keep the intercept.");
        }
        return coding.columns;
    }

    private void add(int term) {
        List<DesignColumn> products = List.of(DesignColumn.INTERCEPT);
        for (int variable : terms.products().get(term).stream().toArray()) {
            List<DesignColumn.Part> parts = parts(term, variable);
            if (columns.size() + products.size() * parts.size() > Design.MAX_COLUMNS) {
                throw new DataException(
                        "The design has more than " + Design.MAX_COLUMNS + " columns by the time it reaches "
                                + Messages.quote(inputs.get(variable).label()) + ". Use fewer terms or levels.");
            }
            List<DesignColumn> earlier = products;
            products = parts.stream()
                    .flatMap(part -> earlier.stream().map(column -> column.times(part)))
                    .toList();
        }
        columns.addAll(products);
    }

    private List<DesignColumn.Part> parts(int term, int variable) {
        DesignMatrix.Input input = inputs.get(variable);
        List<String> levels = input.levels();
        if (levels == null) {
            return List.of(new DesignColumn.Part(variable, DesignColumn.Part.NUMBER));
        }
        if (levels.size() < 2) {
            String found = levels.isEmpty() ? "no values" : "only the level " + Messages.quote(levels.get(0));
            throw new DataException(Diagnostic.of(Messages.quote(input.label()) + " has " + found
                            + " in the rows that are used, so there is nothing to compare. Leave it out.")
                    .inColumn(input.label()));
        }
        int first = constantIsSpanned && restIsSpanned(term, variable) ? 1 : 0;
        constantIsSpanned = true;
        return IntStream.range(first, levels.size())
                .mapToObj(level -> new DesignColumn.Part(variable, level))
                .toList();
    }

    private boolean restIsSpanned(int term, int variable) {
        BitSet rest = (BitSet) terms.products().get(term).clone();
        rest.clear(variable);
        return rest.isEmpty()
                || terms.products().subList(0, term).stream()
                        .anyMatch(earlier -> rest.stream().allMatch(earlier::get));
    }
}
