package io.dstream.stats.internal.formula;

import io.dstream.PlanException;
import io.dstream.stats.formula.Design;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Distinct terms in order, each the indexes of its variables, with the algebra of a formula's operators. */
final class TermSet {
    private static final int MAX_ADDITIONS = 1_000_000;

    private final Set<BitSet> terms = new LinkedHashSet<>();

    /** How often the sets of one formula were given a term. A short formula can make the same few over and over. */
    private final int[] additions;

    private TermSet(int[] additions) {
        this.additions = additions;
    }

    /** Returns the empty set from which all those of a formula are made. */
    static TermSet first() {
        return new TermSet(new int[1]);
    }

    /** Returns an empty set for the same formula. */
    TermSet fresh() {
        return new TermSet(additions);
    }

    /** Adds the term of one variable to this set. */
    TermSet add(int variable) {
        BitSet term = new BitSet();
        term.set(variable);
        add(term);
        return this;
    }

    boolean isEmpty() {
        return terms.isEmpty();
    }

    /** Adds the terms of another set to this one. */
    TermSet add(TermSet other) {
        other.terms.forEach(this::add);
        return this;
    }

    void remove(TermSet other) {
        terms.removeAll(other.terms);
    }

    /** Returns {@code this:other}. */
    TermSet interact(TermSet other) {
        TermSet products = fresh();
        for (BitSet left : terms) {
            for (BitSet right : other.terms) {
                BitSet product = (BitSet) left.clone();
                product.or(right);
                products.add(product);
            }
        }
        return products;
    }

    /** Returns {@code this * other}. */
    TermSet cross(TermSet other) {
        return fresh().add(this).add(other).add(interact(other));
    }

    /** Returns {@code this / other}: the other within all variables of this. */
    TermSet nest(TermSet other) {
        TermSet whole = fresh();
        whole.add(variables());
        return fresh().add(this).add(whole.interact(other));
    }

    /** Returns {@code this^order}: the interactions of up to so many terms. */
    TermSet power(int order) {
        TermSet result = this;
        for (int done = 1, before = 0; done < order && result.terms.size() > before; done++) {
            before = result.terms.size();
            result = interact(result);
        }
        return result;
    }

    BitSet variables() {
        BitSet all = new BitSet();
        terms.forEach(all::or);
        return all;
    }

    /** Returns the terms, those with fewer variables first, as indexes among the {@link #variables} in use. */
    List<BitSet> byOrder() {
        int[] used = variables().stream().toArray();
        List<BitSet> sorted = new ArrayList<>();
        for (BitSet term : terms) {
            BitSet renumbered = new BitSet();
            term.stream().forEach(variable -> renumbered.set(Arrays.binarySearch(used, variable)));
            sorted.add(renumbered);
        }
        sorted.sort(Comparator.comparingInt(BitSet::cardinality));
        return sorted;
    }

    private void add(BitSet term) {
        if (++additions[0] > MAX_ADDITIONS) {
            throw new PlanException("The formula expands to more than a million terms, counting repeats. Simplify it.");
        }
        if (terms.add(term) && terms.size() > Design.MAX_COLUMNS) {
            throw new PlanException("The formula has more than " + Design.MAX_COLUMNS + " terms. Use fewer.");
        }
    }
}
