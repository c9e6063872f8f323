package io.dstream.stats.formula;

import io.dstream.PlanException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Distinct terms in order, each the indexes of its variables, with the algebra of a formula's operators. */
final class TermSet {
    private final Set<BitSet> terms = new LinkedHashSet<>();

    static TermSet of(int variable) {
        BitSet term = new BitSet();
        term.set(variable);
        TermSet set = new TermSet();
        set.terms.add(term);
        return set;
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
        TermSet products = new TermSet();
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
        return new TermSet().add(this).add(other).add(interact(other));
    }

    /** Returns {@code this / other}: the other within all variables of this. */
    TermSet nest(TermSet other) {
        TermSet whole = new TermSet();
        whole.add(variables());
        return new TermSet().add(this).add(whole.interact(other));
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
        if (terms.add(term) && terms.size() > Design.MAX_COLUMNS) {
            throw new PlanException("The formula has more than " + Design.MAX_COLUMNS + " terms. Use fewer.");
        }
    }
}
