package io.dstream.transforms.eval;

/**
 * One call of an aggregate.
 *
 * @param argument what is computed for each row
 * @param accumulator what takes those values in
 */
record Measure(Term argument, Accumulator accumulator) {}
