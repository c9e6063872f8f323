package io.dstream.stats.internal.formula;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.stats.formula.Design;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one formula by recursive descent, with R's precedence: {@code ^}, then {@code :}, {@code * /} and {@code + -}. */
final class FormulaParser {
    private static final String QUOTE_ADVICE =
            "Put a name that is not one plain word in double quotes, and arithmetic in I(...).";

    private final FormulaLexer tokens;
    private final @Nullable Schema schema;
    private final BitSet leftOutOfDot;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<Variable, Integer> indexes = new HashMap<>();
    private final TermSet none = TermSet.first();
    private final List<Variable> offsets = new ArrayList<>();
    private boolean hasIntercept = true;
    private boolean subtracting;

    /** Without a schema, it only checks the syntax. */
    FormulaParser(String text, @Nullable Schema schema, BitSet takenColumns) {
        this.tokens = new FormulaLexer(text);
        this.schema = schema;
        this.leftOutOfDot = (BitSet) takenColumns.clone();
    }

    ModelTerms parse() {
        Variable response = tokens.peek().equals("~") ? null : variable();
        if (!tokens.skip("~")) {
            throw tokens.unexpected("\"~\"", "Write y ~ a + b, or ~ a + b if there is no response. " + QUOTE_ADVICE);
        }
        if (response != null && schema != null) {
            leftOutOfDot.or(response.evaluator(schema).reads());
        }
        TermSet terms = sum();
        if (!tokens.peek().isEmpty()) {
            throw tokens.unexpected("an operator or its end", QUOTE_ADVICE);
        }
        List<Variable> used =
                terms.variables().stream().mapToObj(variables::get).toList();
        if (response != null && used.stream().map(Variable::unlabelled).anyMatch(response.unlabelled()::equals)) {
            throw new PlanException("The formula has " + Messages.quote(response.label())
                    + " on both sides. Remove it from the right.");
        }
        return new ModelTerms(response, used, terms.byOrder(), hasIntercept, List.copyOf(offsets));
    }

    private TermSet sum() {
        TermSet terms = none.fresh();
        do {
            if (tokens.skip("-")) {
                subtracting = !subtracting;
                terms.remove(product());
                subtracting = !subtracting;
            } else {
                terms.add(product());
            }
        } while (tokens.skip("+") || tokens.peek().equals("-"));
        return terms;
    }

    private TermSet product() {
        TermSet terms = interaction();
        while (tokens.peek().equals("*") || tokens.peek().equals("/")) {
            terms = tokens.take().equals("*")
                    ? terms.cross(joined(terms, this::interaction))
                    : terms.nest(joined(terms, this::interaction));
        }
        return terms;
    }

    private TermSet interaction() {
        TermSet terms = power();
        while (tokens.skip(":")) {
            terms = terms.interact(joined(terms, this::power));
        }
        return terms;
    }

    /** Reads the right side of a product, which would silently vanish if either side had no variable. */
    private TermSet joined(TermSet left, Supplier<TermSet> side) {
        TermSet right = side.get();
        if (schema != null && (left.isEmpty() || right.isEmpty())) {
            throw tokens.failure("has a product with a number or an offset. Put arithmetic in I(...).");
        }
        return right;
    }

    private TermSet power() {
        TermSet terms = atom();
        if (!tokens.skip("^")) {
            return terms;
        }
        if (schema != null && terms.variables().cardinality() == 1) {
            throw tokens.failure("crosses one variable with itself, which changes nothing. For a power, write I(x^2).");
        }
        if (!tokens.peek().matches("[1-9][0-9]{0,3}")) {
            throw tokens.unexpected("a whole number from 1", "Write (a + b + c)^2 for all pairs.");
        }
        return terms.power(Integer.parseInt(tokens.take()));
    }

    private TermSet atom() {
        if (tokens.skip("(")) {
            TermSet inner = tokens.nested(this::sum);
            if (!tokens.skip(")")) {
                throw tokens.unexpected("an operator or \")\"", "Close the bracket.");
            }
            return inner;
        }
        if (tokens.peek().equals("0") || tokens.peek().equals("1")) {
            hasIntercept = tokens.take().equals("1") != subtracting;
            return none.fresh();
        }
        if (tokens.skip(".")) {
            return otherColumns();
        }
        boolean namesOffset = tokens.peek().equals("offset");
        Variable variable = variable();
        if (!namesOffset || !variable.label().endsWith(")")) {
            return term(variable);
        }
        if (subtracting) {
            throw tokens.failure("subtracts an offset. Write + offset(-x).");
        }
        offsets.add(variable);
        return none.fresh();
    }

    private TermSet otherColumns() {
        TermSet terms = none.fresh();
        for (int position = 0; schema != null && position < schema.size(); position++) {
            if (!leftOutOfDot.get(position)) {
                terms.add(term(column(schema.names().get(position))));
            }
        }
        return terms;
    }

    private TermSet term(Variable variable) {
        int index = indexes.computeIfAbsent(variable.unlabelled(), absent -> variables.size());
        if (index == variables.size()) {
            variables.add(variable);
        }
        if (variables.size() > Design.MAX_COLUMNS) {
            throw new PlanException("The formula has more than " + Design.MAX_COLUMNS + " variables. Use fewer.");
        }
        return none.fresh().add(index);
    }

    private Variable variable() {
        int position = tokens.position();
        String quoted = FormulaLexer.quotedName(tokens.peek());
        if (quoted == null && !FormulaLexer.isWord(tokens.peek())) {
            throw tokens.unexpected("a column or a call", QUOTE_ADVICE);
        }
        String word = tokens.take();
        return quoted == null && tokens.peek().equals("(")
                ? new CallParser(tokens).variable(word, position)
                : column(Objects.requireNonNullElse(quoted, word));
    }

    private Variable column(String name) {
        try {
            String exact = schema == null ? name : schema.field(name).name();
            return Variable.of(exact, Expr.col(exact));
        } catch (PlanException unknown) {
            throw Messages.withAdviceOnQuotes(unknown, name);
        }
    }
}
