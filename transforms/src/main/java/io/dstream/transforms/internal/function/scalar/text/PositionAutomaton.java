package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.scalar.text.RegexNode.Atom;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Branch;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Group;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Repeat;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Sequence;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Glushkov's automaton of a regular expression. It has a position for each atom, which matches one character, and knows
 * which positions may follow which. What an atom matches is left to {@code java.util.regex}, so the two agree.
 */
final class PositionAutomaton {
    /** The position before the first character. */
    static final int START = 0;

    private static final int SHORTEST_WORTH_SEEKING = 2;
    private static final int MOST_WORTH_SEEKING = 3;

    private final List<BitSet> followers = new ArrayList<>(List.of(new BitSet()));
    private final Map<String, AtomPositions> atoms = new HashMap<>();

    /** The positions at which a match is complete, and those at which it is if the text ends there. */
    final BitSet accepting = new BitSet();

    final BitSet acceptingAtEnd = new BitSet();

    /** The longest texts that every match has in it, the longest first. */
    final List<String> requiredTexts;

    private record AtomPositions(Pattern pattern, BitSet positions) {}

    /** A part of a pattern: whether it matches empty text, and the positions that its matches start and end with. */
    private record Fragment(boolean isOptional, BitSet first, BitSet last) {
        static Fragment empty() {
            return new Fragment(true, new BitSet(), new BitSet());
        }

        static Fragment at(int position) {
            BitSet only = new BitSet();
            only.set(position);
            return new Fragment(false, only, only);
        }

        Fragment or(Fragment other) {
            return new Fragment(isOptional || other.isOptional, union(first, other.first), union(last, other.last));
        }

        Fragment optional() {
            return new Fragment(true, first, last);
        }
    }

    PositionAutomaton(List<Branch> branches) {
        Fragment start = Fragment.at(START);
        Fragment anywhere = branches.stream().allMatch(Branch::isAtStart)
                ? start
                : sequence(start, repeated(atom("(?s).")).optional());
        for (Branch branch : branches) {
            Fragment match = sequence(branch.isAtStart() ? start : anywhere, add(branch.body()));
            (branch.isAtEnd() ? acceptingAtEnd : accepting).or(match.last());
        }
        // Beside other alternatives no text is certain, and an anchored search ends early anyway.
        requiredTexts = branches.size() > 1 || branches.get(0).isAtStart()
                ? List.of()
                : longestLiterals(branches.get(0).body());
    }

    private static List<String> longestLiterals(Sequence sequence) {
        List<String> runs = new ArrayList<>(List.of(""));
        for (RegexNode part : sequence.parts()) {
            if (part instanceof Atom atom && atom.literal() >= 0) {
                runs.add(runs.remove(runs.size() - 1) + Character.toString(atom.literal()));
            } else {
                runs.add("");
            }
        }
        return runs.stream()
                .filter(run -> run.getBytes(StandardCharsets.UTF_8).length >= SHORTEST_WORTH_SEEKING)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(MOST_WORTH_SEEKING)
                .toList();
    }

    /** Whether a repeat is greedy or reluctant changes what it matches, but not whether there is a match. */
    private Fragment add(RegexNode node) {
        if (node instanceof Atom atom) {
            return atom(atom.pattern());
        }
        if (node instanceof Group group) {
            return group.alternatives().stream()
                    .map(this::add)
                    .reduce(Fragment::or)
                    .orElseThrow();
        }
        Fragment all = Fragment.empty();
        if (node instanceof Repeat repeat) {
            for (int copy = 1; copy <= repeat.copies(); copy++) {
                Fragment next = add(repeat.part());
                next = repeat.isEndless() && copy == repeat.copies() ? repeated(next) : next;
                all = sequence(all, copy > repeat.fewest() ? next.optional() : next);
            }
        } else {
            for (RegexNode part : ((Sequence) node).parts()) {
                all = sequence(all, add(part));
            }
        }
        return all;
    }

    /** Adds a position for a pattern that matches one character. */
    private Fragment atom(String pattern) {
        if (!atoms.containsKey(pattern)) {
            atoms.put(pattern, new AtomPositions(Pattern.compile(pattern), new BitSet()));
        }
        atoms.get(pattern).positions.set(followers.size());
        followers.add(new BitSet());
        return Fragment.at(followers.size() - 1);
    }

    private Fragment sequence(Fragment before, Fragment after) {
        link(before.last, after.first);
        return new Fragment(
                before.isOptional && after.isOptional,
                before.isOptional ? union(before.first, after.first) : before.first,
                after.isOptional ? union(before.last, after.last) : after.last);
    }

    /** Lets a fragment follow itself. */
    private Fragment repeated(Fragment fragment) {
        link(fragment.last, fragment.first);
        return fragment;
    }

    /** Returns the positions whose atoms match a character. */
    BitSet positionsOf(int codePoint) {
        String character = Character.toString(codePoint);
        BitSet positions = new BitSet();
        for (AtomPositions atom : atoms.values()) {
            if (atom.pattern.matcher(character).matches()) {
                positions.or(atom.positions);
            }
        }
        return positions;
    }

    /** Returns where a character, given by its {@link #positionsOf}, leads from some positions. */
    BitSet step(BitSet from, BitSet character) {
        BitSet next = new BitSet();
        for (int position = from.nextSetBit(0); position >= 0; position = from.nextSetBit(position + 1)) {
            next.or(followers.get(position));
        }
        next.and(character);
        return next;
    }

    private void link(BitSet from, BitSet to) {
        for (int position = from.nextSetBit(0); position >= 0; position = from.nextSetBit(position + 1)) {
            followers.get(position).or(to);
        }
    }

    private static BitSet union(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.or(other);
        return both;
    }
}
