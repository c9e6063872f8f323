package io.dstream.sources.internal.listing;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A glob as a nondeterministic automaton. All its states are followed at once, so matching takes the length of the name
 * times that of the glob at most, and a folder that leaves no state alive need not be opened.
 */
final class GlobAutomaton {
    private enum Kind {
        LITERAL,
        /** Takes one character of a class. */
        ONE,
        /** Takes any number of characters. */
        STAR,
        /** Takes nothing, and leads to its targets. */
        BRANCH
    }

    private record State(Kind kind, IntPredicate takes, List<Integer> targets) {}

    /** An open brace: the branch into its alternatives, and the branch at the end of each. */
    private record Group(State entry, State exit, boolean startsName) {}

    private final String glob;
    private final int[] pattern;
    private final List<State> states = new ArrayList<>();
    private final Deque<Group> groups = new ArrayDeque<>();
    private int at;

    /** Compiles the part of a glob from an index on. */
    GlobAutomaton(String glob, int from) {
        this.glob = glob;
        pattern = glob.substring(from).codePoints().toArray();
        boolean startsName = true;
        while (at < pattern.length) {
            startsName = compileNext(startsName);
        }
        if (!groups.isEmpty()) {
            throw malformed("a { is not closed");
        }
        // The glob leads around a last star, in which the names inside a matched folder start.
        branchTo(states.size() + 2);
        add(Kind.STAR, point -> true);
    }

    /** Returns whether what follows is at the start of a name. */
    private boolean compileNext(boolean startsName) {
        int symbol = pattern[at++];
        if (symbol == '*') {
            return compileStars(startsName);
        } else if (symbol == '?') {
            add(Kind.ONE, point -> point != '/');
        } else if (symbol == '[') {
            add(Kind.ONE, characterClass());
        } else if (symbol == '{') {
            groups.push(new Group(branchTo(states.size() + 1), newBranch(), startsName));
            return startsName;
        } else if (symbol == ',' && !groups.isEmpty()) {
            Group group = groups.element();
            states.add(group.exit);
            group.entry.targets.add(states.size());
            return group.startsName;
        } else if (symbol == '}' && !groups.isEmpty()) {
            groups.pop().exit.targets.add(states.size());
            return at > 1 && pattern[at - 2] == '/';
        } else {
            int literal = symbol == '\\' ? take("it ends in a backslash") : symbol;
            add(Kind.LITERAL, point -> point == literal);
            return literal == '/';
        }
        return false;
    }

    private boolean compileStars(boolean startsName) {
        boolean crossesFolders = false;
        while (skip('*')) {
            crossesFolders = true;
        }
        if (crossesFolders && startsName && skip('/')) {
            // As a whole name, two stars also stand for no folder at all.
            branchTo(states.size() + 1).targets.add(states.size() + 2);
            add(Kind.STAR, point -> true);
            add(Kind.LITERAL, point -> point == '/');
            return true;
        }
        add(Kind.STAR, crossesFolders ? point -> true : point -> point != '/');
        return false;
    }

    private IntPredicate characterClass() {
        boolean isNegated = skip('!');
        List<int[]> ranges = new ArrayList<>();
        do {
            int low = take("a [ is not closed");
            boolean isRange = at + 1 < pattern.length && pattern[at + 1] != ']' && skip('-');
            int high = isRange ? pattern[at++] : low;
            if (high < low) {
                throw malformed("a range in [ ] runs backwards");
            }
            ranges.add(new int[] {low, high});
        } while (!skip(']'));
        return point ->
                point != '/' && isNegated != ranges.stream().anyMatch(range -> range[0] <= point && point <= range[1]);
    }

    private boolean skip(char symbol) {
        boolean isNext = at < pattern.length && pattern[at] == symbol;
        at += isNext ? 1 : 0;
        return isNext;
    }

    private int take(String problemAtEnd) {
        if (at == pattern.length) {
            throw malformed(problemAtEnd);
        }
        return pattern[at++];
    }

    private void add(Kind kind, IntPredicate takes) {
        states.add(new State(kind, takes, List.of(states.size() + 1)));
    }

    private State branchTo(int target) {
        State branch = newBranch();
        branch.targets.add(target);
        states.add(branch);
        return branch;
    }

    private static State newBranch() {
        return new State(Kind.BRANCH, point -> false, new ArrayList<>());
    }

    private PlanException malformed(String problem) {
        return new PlanException(Messages.quote(glob) + " is neither a file nor a glob: " + problem + ".");
    }

    /** Returns the states before any character. */
    BitSet start() {
        BitSet start = new BitSet();
        start.set(0);
        return start;
    }

    /** Returns the state from which all text matches. */
    int anything() {
        return states.size() - 1;
    }

    /** Returns the states after some text, of which wildcards may not take the first {@code spelt} characters. */
    BitSet advance(BitSet from, String text, int spelt) {
        BitSet alive = from;
        for (int index = 0; index < text.length() && !alive.isEmpty(); index = text.offsetByCodePoints(index, 1)) {
            boolean takesWildcards = index >= spelt;
            int point = text.codePointAt(index);
            BitSet reached = closure(alive, takesWildcards);
            reached.clear(states.size());
            alive = new BitSet();
            for (int number = reached.nextSetBit(0); number >= 0; number = reached.nextSetBit(number + 1)) {
                State state = states.get(number);
                if ((takesWildcards || state.kind == Kind.LITERAL) && state.takes.test(point)) {
                    alive.set(state.kind == Kind.STAR ? number : number + 1);
                }
            }
        }
        return alive;
    }

    /** Returns whether the text that led to some states is a whole match. */
    boolean accepts(BitSet alive) {
        return closure(alive, true).get(states.size());
    }

    /** Adds the states that take no character to reach. They all lie ahead, so one pass finds them. */
    private BitSet closure(BitSet alive, boolean passesStars) {
        BitSet reached = (BitSet) alive.clone();
        for (int number = reached.nextSetBit(0);
                number >= 0 && number < states.size();
                number = reached.nextSetBit(number + 1)) {
            State state = states.get(number);
            if (state.kind == Kind.BRANCH || (state.kind == Kind.STAR && passesStars)) {
                state.targets.forEach(reached::set);
            }
        }
        return reached;
    }
}
