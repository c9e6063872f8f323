package io.dstream.transforms.eval;

import java.util.List;

/**
 * One call of an aggregate.
 *
 * @param arguments what is computed for each row
 * @param accumulator what takes those values in
 */
record Measure(List<Term> arguments, Accumulator accumulator) {
    Measure(Term argument, Accumulator accumulator) {
        this(List.of(argument), accumulator);
    }
}
