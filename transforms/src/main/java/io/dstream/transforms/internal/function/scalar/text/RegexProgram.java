package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.scalar.text.RegexNode.Assertion;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Atom;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Branch;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Group;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Repeat;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Sequence;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression as instructions for a {@link RegexBacktracker}. Not for use by two threads. */
final class RegexProgram {
    /** What an instruction does before it goes on to its next. */
    enum Action {
        /** Takes one of its characters. */
        ONE,
        /** Takes the bytes of a run of literal characters. */
        TEXT,
        /** Takes as many of its characters as lead to a match. */
        MANY,
        /** Takes all of its characters, since nothing after it can fail. */
        ALL,
        /** Keeps its other instruction to come back to. */
        FORK,
        /** Notes the position as a bound of a group. */
        SAVE,
        AT_START,
        AT_END,
        AT_BOUNDARY,
        AT_NO_BOUNDARY,
        MATCH
    }

    /** The operand is the other instruction of a fork, the bound to save, or the number of a text. */
    record Instruction(Action action, int next, int operand, CharacterSet characters) {}

    /** The characters that an atom matches, which it learns from {@code java.util.regex}. */
    static final class CharacterSet {
        private static final int ASCII = 128;
        private static final int REMEMBERED = 1024;

        /** For each byte, whether it is an ASCII character of the set. */
        final boolean[] ascii = new boolean[2 * ASCII];

        private final Matcher matcher;
        private final int literal;

        /** Recent characters beyond ASCII, negated if they are not in the set. */
        private int[] recent = {};

        private CharacterSet(Atom atom) {
            matcher = Pattern.compile(atom.pattern()).matcher("");
            literal = atom.literal();
            for (int character = 0; character < ASCII; character++) {
                ascii[character] = ask(character);
            }
        }

        /** Returns the characters that {@code \b} takes for those of a word, which depend on the version of Java. */
        static CharacterSet ofWords() {
            return new CharacterSet(new Atom("\\b(?s:.)", -1));
        }

        boolean hasBeyondAscii(int codePoint) {
            if (literal >= 0) {
                return codePoint == literal;
            }
            if (recent.length == 0) {
                recent = new int[REMEMBERED];
            }
            int slot = codePoint % REMEMBERED;
            if (Math.abs(recent[slot]) != codePoint) {
                recent[slot] = ask(codePoint) ? codePoint : -codePoint;
            }
            return recent[slot] > 0;
        }

        private boolean ask(int codePoint) {
            return literal >= 0
                    ? codePoint == literal
                    : matcher.reset(Character.toString(codePoint)).matches();
        }
    }

    private final List<Instruction> instructions = new ArrayList<>();
    private final List<byte[]> texts = new ArrayList<>();
    private final Map<Atom, CharacterSet> sets = new HashMap<>();
    private final CharacterSet unused = new CharacterSet(new Atom("", 0));
    private final int entry;
    private boolean repeatsEmptyText;

    private RegexProgram(List<Branch> branches) {
        int match = add(Action.MATCH, 0, 0);
        List<Integer> entries = new ArrayList<>();
        for (Branch branch : branches) {
            int body = compile(branch.body(), branch.isAtEnd() ? add(Action.AT_END, match, 0) : match);
            entries.add(branch.isAtStart() ? add(Action.AT_START, body, 0) : body);
        }
        entry = firstOf(entries);
    }

    /** Returns null if a repeated part can match empty text, since every engine has rules of its own for that. */
    static @Nullable RegexProgram of(List<Branch> branches) {
        RegexProgram program = new RegexProgram(branches);
        return program.repeatsEmptyText ? null : program;
    }

    Instruction[] instructions() {
        return instructions.toArray(Instruction[]::new);
    }

    byte[][] texts() {
        return texts.toArray(byte[][]::new);
    }

    boolean has(Action action) {
        return instructions.stream().anyMatch(instruction -> instruction.action == action);
    }

    /** Returns texts such that every match starts with one of them, or none if there are no such texts. */
    List<byte[]> prefixes() {
        List<byte[]> prefixes = new ArrayList<>();
        return addPrefixes(entry, new BitSet(), prefixes) ? prefixes : List.of();
    }

    /** Tells whether each way from an instruction starts with a text. */
    private boolean addPrefixes(int index, BitSet seen, List<byte[]> prefixes) {
        if (seen.get(index)) {
            return true;
        }
        seen.set(index);
        Instruction first = instructions.get(index);
        return switch (first.action) {
            case TEXT -> prefixes.add(texts.get(first.operand));
            case SAVE, AT_BOUNDARY -> addPrefixes(first.next, seen, prefixes);
            case FORK -> addPrefixes(first.next, seen, prefixes) && addPrefixes(first.operand, seen, prefixes);
            default -> false;
        };
    }

    /** Returns the longest bytes that every match has before its first choice, unless {@link #prefixes} are sought anyway. */
    byte[] requiredText() {
        byte[] longest = {};
        Instruction instruction = instructions.get(entry);
        while (instruction.action != Action.FORK && instruction.action != Action.MATCH) {
            if (instruction.action == Action.TEXT && texts.get(instruction.operand).length > longest.length) {
                longest = texts.get(instruction.operand);
            }
            instruction = instructions.get(instruction.next);
        }
        return !prefixes().isEmpty() || instructions.get(entry).action == Action.AT_START ? new byte[0] : longest;
    }

    int entry() {
        return entry;
    }

    /** Returns the characters of the endless, greedy repeat that every match starts with, if there is one. */
    @Nullable
    @SuppressWarnings("ReferenceEquality") // Equal atoms share a set.
    CharacterSet leadingRun() {
        Instruction first = instructions.get(entry);
        while (first.action == Action.SAVE) {
            first = instructions.get(first.next);
        }
        Instruction run = first.action == Action.ONE ? instructions.get(first.next) : first;
        return run.action == Action.MANY && run.characters == first.characters ? run.characters : null;
    }

    /**
     * Returns, for the entry and for each instruction that follows a run, whether it may succeed at each byte, other than at the
     * start of the text. At its end, any may.
     */
    boolean[][] firstBytes() {
        boolean[][] first = new boolean[instructions.size()][0];
        first[entry] = firstBytes(entry);
        for (Instruction instruction : instructions) {
            if (instruction.action == Action.MANY) {
                first[instruction.next] = firstBytes(instruction.next);
            }
        }
        return first;
    }

    private boolean[] firstBytes(int index) {
        boolean[] first = new boolean[unused.ascii.length];
        addFirstBytes(index, new BitSet(), first);
        return first;
    }

    private void addFirstBytes(int index, BitSet seen, boolean[] first) {
        for (int at = index; !seen.get(at); at = instructions.get(at).next) {
            seen.set(at);
            Instruction instruction = instructions.get(at);
            Action action = instruction.action;
            if (action == Action.FORK) {
                addFirstBytes(instruction.operand, seen, first);
            } else if (action == Action.TEXT) {
                first[texts.get(instruction.operand)[0] & 0xFF] = true;
            } else if (action == Action.ONE || action == Action.MANY || action == Action.ALL) {
                addFirstBytes(value -> instruction.characters.ascii[value], first);
            } else if (action == Action.MATCH) {
                addFirstBytes(value -> true, first);
            } else if (action == Action.AT_END) {
                addFirstBytes(value -> value == '\n' || value == '\r', first);
            }
            if (action == Action.ONE || action == Action.TEXT || action == Action.AT_START || action == Action.AT_END) {
                return;
            }
        }
    }

    /** Adds some ASCII characters, and the bytes that start any other character. */
    private static void addFirstBytes(IntPredicate ascii, boolean[] first) {
        for (int value = 0; value < CharacterSet.ASCII; value++) {
            first[value] |= ascii.test(value);
        }
        Arrays.fill(first, 0xC0, first.length, true);
    }

    /** Adds the instructions of a node, which go on to another, and returns the first. */
    private int compile(RegexNode node, int next) {
        if (node instanceof Atom atom) {
            return add(Action.ONE, atom, next);
        }
        if (node instanceof Assertion assertion) {
            Action test = switch (assertion) {
                case START -> Action.AT_START;
                case END -> Action.AT_END;
                case BOUNDARY -> Action.AT_BOUNDARY;
                case NO_BOUNDARY -> Action.AT_NO_BOUNDARY;
            };
            return add(test, next, 0);
        }
        if (node instanceof Repeat repeat) {
            return compileRepeat(repeat, next);
        }
        if (node instanceof Group group) {
            int end = group.number() == 0 ? next : add(Action.SAVE, next, 2 * group.number() + 1);
            int body = firstOf(group.alternatives().stream()
                    .map(each -> compile(each, end))
                    .toList());
            return group.number() == 0 ? body : add(Action.SAVE, body, 2 * group.number());
        }
        return compileSequence(((Sequence) node).parts(), next);
    }

    private int compileSequence(List<RegexNode> parts, int next) {
        int first = next;
        for (int left = parts.size(); left > 0; ) {
            String run = "";
            while (left > 0 && parts.get(left - 1) instanceof Atom atom && atom.literal() >= 0) {
                run = Character.toString(atom.literal()) + run;
                left--;
            }
            first = run.isEmpty() ? compile(parts.get(--left), first) : addText(run, first);
        }
        return first;
    }

    private int addText(String text, int next) {
        texts.add(text.getBytes(StandardCharsets.UTF_8));
        return add(Action.TEXT, next, texts.size() - 1);
    }

    private int compileRepeat(Repeat repeat, int next) {
        repeatsEmptyText |= repeat.part().isOptional() && (repeat.isEndless() || repeat.copies() > 1);
        int first = next;
        int copy = repeat.copies();
        if (repeat.isEndless() && repeat.isGreedy() && repeat.part() instanceof Atom atom) {
            first = add(alwaysMatches(next) ? Action.ALL : Action.MANY, atom, next);
            copy = repeat.fewest();
        } else if (repeat.isEndless()) {
            int loop = add(Action.FORK, 0, 0);
            int body = compile(repeat.part(), loop);
            instructions.set(loop, fork(repeat, body, next));
            first = copy-- > repeat.fewest() ? loop : body;
        }
        for (; copy > 0; copy--) {
            int body = compile(repeat.part(), first);
            first = copy > repeat.fewest() ? add(fork(repeat, body, next)) : body;
        }
        return first;
    }

    private boolean alwaysMatches(int index) {
        Instruction instruction = instructions.get(index);
        return instruction.action == Action.MATCH
                || (instruction.action == Action.SAVE && alwaysMatches(instruction.next));
    }

    private Instruction fork(Repeat repeat, int body, int exit) {
        return new Instruction(Action.FORK, repeat.isGreedy() ? body : exit, repeat.isGreedy() ? exit : body, unused);
    }

    private int firstOf(List<Integer> alternatives) {
        int first = alternatives.get(alternatives.size() - 1);
        for (int index = alternatives.size() - 2; index >= 0; index--) {
            first = add(Action.FORK, alternatives.get(index), first);
        }
        return first;
    }

    private int add(Action action, Atom atom, int next) {
        return add(new Instruction(action, next, 0, sets.computeIfAbsent(atom, CharacterSet::new)));
    }

    private int add(Action action, int next, int operand) {
        return add(new Instruction(action, next, operand, unused));
    }

    private int add(Instruction instruction) {
        instructions.add(instruction);
        return instructions.size() - 1;
    }
}
