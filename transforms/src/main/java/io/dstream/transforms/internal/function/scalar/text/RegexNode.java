package io.dstream.transforms.internal.function.scalar.text;

import java.util.List;

/** A part of a regular expression that needs no look-around and no back references. */
sealed interface RegexNode {
    /** Tells whether it can match empty text. */
    boolean isOptional();

    /** Tells whether it has an {@link Assertion} anywhere. */
    default boolean hasAssertion() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().anyMatch(RegexNode::hasAssertion);
        }
        if (this instanceof Group group) {
            return group.alternatives().stream().anyMatch(RegexNode::hasAssertion);
        }
        return this instanceof Repeat repeat ? repeat.part().hasAssertion() : this instanceof Assertion;
    }

    /**
     * Matches one character.
     *
     * @param pattern what {@code java.util.regex} is asked, with the flags of the whole
     * @param literal the character, if it is spelt as itself, and else -1
     */
    record Atom(String pattern, int literal) implements RegexNode {
        @Override
        public boolean isOptional() {
            return false;
        }
    }

    /** Matches no text, and only in certain places. */
    enum Assertion implements RegexNode {
        START,
        END,
        BOUNDARY,
        NO_BOUNDARY;

        @Override
        public boolean isOptional() {
            return true;
        }
    }

    record Sequence(List<RegexNode> parts) implements RegexNode {
        @Override
        public boolean isOptional() {
            return parts.stream().allMatch(RegexNode::isOptional);
        }
    }

    /** Alternatives in brackets, whose number is 0 unless they capture. */
    record Group(int number, List<Sequence> alternatives) implements RegexNode {
        @Override
        public boolean isOptional() {
            return alternatives.stream().anyMatch(RegexNode::isOptional);
        }
    }

    /** So many copies of a part, of which the first few must match, and the last may match again if it is endless. */
    record Repeat(RegexNode part, int fewest, int copies, boolean isEndless, boolean isGreedy) implements RegexNode {
        @Override
        public boolean isOptional() {
            return fewest == 0 || part.isOptional();
        }
    }

    /** An outermost alternative, with any {@code ^} and {@code $} at its ends taken off. */
    record Branch(boolean isAtStart, Sequence body, boolean isAtEnd) {}
}
