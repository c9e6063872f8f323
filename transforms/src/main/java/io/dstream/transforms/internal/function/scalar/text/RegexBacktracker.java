package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.internal.text.Utf8Syntax;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.scalar.text.RegexProgram.Action;
import io.dstream.transforms.internal.function.scalar.text.RegexProgram.CharacterSet;
import io.dstream.transforms.internal.function.scalar.text.RegexProgram.Instruction;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link RegexProgram} on UTF-8. It marks each choice that it has tried at each position, and never tries one
 * twice, so all searches in a text together take linear time.
 */
final class RegexBacktracker implements RegexSearch {
    /** Bounds the marks, and with them the stack. */
    private static final int MAX_MARKS = 1 << 19;

    /** The first byte of U+0300. */
    private static final int LEAD_OF_FIRST_MARK = 0xCC;

    private static final int FAILED = -1;
    private static final int FRAME = 3;

    private final Instruction[] instructions;
    private final byte[][] texts;
    private final int entry;
    private final byte[] prefix;
    private final @Nullable PrefixFilter severalPrefixes;
    private final byte[] requiredText;

    /** For the entry, and each instruction that follows a run, the bytes at which it may succeed. */
    private final boolean[][] firstBytes;

    private final @Nullable CharacterSet leadingRun;
    private final @Nullable CharacterSet wordCharacters;
    private final boolean hasStartAnchor;
    private final boolean hasChoices;
    private final int[] bounds;

    /** For each position and instruction, the stamp of the last text in which they met. */
    private byte[] marks = {};

    private byte stamp;

    /** An instruction and the lowest and highest position left to try it at, or the complement of a bound and its old value. */
    private int[] stack = new int[16 * FRAME];

    private int depth;
    private byte[] text = {};
    private int textStart;
    private int textEnd;

    RegexBacktracker(RegexProgram program, int groups) {
        instructions = program.instructions();
        entry = program.entry();
        texts = program.texts();
        List<byte[]> prefixes = program.prefixes();
        prefix = prefixes.size() == 1 ? prefixes.get(0) : new byte[0];
        severalPrefixes = prefixes.size() > 1 ? new PrefixFilter(prefixes) : null;
        requiredText = program.requiredText();
        firstBytes = program.firstBytes();
        hasStartAnchor = program.has(Action.AT_START);
        leadingRun = program.leadingRun();
        wordCharacters =
                program.has(Action.AT_BOUNDARY) || program.has(Action.AT_NO_BOUNDARY) ? CharacterSet.ofWords() : null;
        hasChoices = program.has(Action.MANY) || program.has(Action.FORK);
        bounds = new int[2 * groups + 2];
    }

    /** Whether a combining mark is part of a word depends on what stands before it, and on the version of Java. */
    boolean takes(byte[] bytes, int from, int to) {
        return (to - from + 1L) * instructions.length <= MAX_MARKS
                && (wordCharacters == null
                        || Utf8Syntax.isAscii(bytes, from, to)
                        || !hasCombiningMark(bytes, from, to));
    }

    private static boolean hasCombiningMark(byte[] bytes, int from, int to) {
        for (int position = from; position < to; position++) {
            if ((bytes[position] & 0xFF) >= LEAD_OF_FIRST_MARK
                    && Character.getType(Utf8Ranges.codePointAt(bytes, position, to)) == Character.NON_SPACING_MARK) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void begin(byte[] bytes, int from, int to) {
        text = bytes;
        textStart = from;
        textEnd = to;
        int needed = (to - from + 1) * instructions.length;
        if (marks.length < needed) {
            marks = new byte[Math.min(2 * needed, MAX_MARKS)];
        }
        if (++stamp == 0) {
            Arrays.fill(marks, stamp++);
        }
    }

    @Override
    public boolean find(int from) {
        if (Utf8Ranges.indexOf(text, from, textEnd, requiredText, 0, requiredText.length) < 0) {
            return false;
        }
        Arrays.fill(bounds, 2, bounds.length, -1);
        if (from > textStart && hasChoices) {
            // Choices here may have led to the last match. All that lie further on have failed.
            Arrays.fill(marks, markOf(0, from), markOf(instructions.length, from), (byte) 0);
        }
        int start = from == textStart && hasStartAnchor ? from : nextStart(from);
        for (; start <= textEnd; start = nextStart(lastHopeless(start) + 1)) {
            int end = matchAt(start);
            if (end != FAILED) {
                bounds[0] = start;
                bounds[1] = end;
                return true;
            }
        }
        return false;
    }

    /** A pattern that starts with a run, and fails, would fail from any later place in that run too. */
    private int lastHopeless(int failedStart) {
        return leadingRun == null ? failedStart : afterAll(leadingRun, failedStart);
    }

    private int nextStart(int from) {
        if (prefix.length > 0 || severalPrefixes != null) {
            int found = severalPrefixes != null
                    ? severalPrefixes.find(text, from, textEnd)
                    : Utf8Ranges.indexOf(text, from, textEnd, prefix, 0, prefix.length);
            return found < 0 ? textEnd + 1 : found;
        }
        boolean[] first = firstBytes[entry];
        int position = from;
        while (position < textEnd && !first[text[position] & 0xFF]) {
            position++;
        }
        return position;
    }

    private int matchAt(int start) {
        depth = 0;
        int at = entry;
        int position = start;
        while (true) {
            Instruction instruction = instructions[at];
            switch (instruction.action()) {
                case ONE -> position = after(instruction.characters(), position);
                case TEXT -> position = after(texts[instruction.operand()], position);
                case MANY -> position = afterMany(at, position);
                case ALL -> position = afterAll(instruction.characters(), position);
                case FORK -> {
                    if (mark(markOf(at, position))) {
                        push(instruction.operand(), position, position);
                    } else {
                        position = FAILED;
                    }
                }
                case SAVE -> {
                    push(~instruction.operand(), bounds[instruction.operand()], 0);
                    bounds[instruction.operand()] = position;
                }
                case AT_START -> position = position == textStart ? position : FAILED;
                case AT_END -> position = isAtEnd(position) ? position : FAILED;
                case AT_BOUNDARY -> position = isAtBoundary(position) ? position : FAILED;
                case AT_NO_BOUNDARY -> position = isAtBoundary(position) ? FAILED : position;
                case MATCH -> {
                    return position;
                }
            }
            at = instruction.next();
            if (position == FAILED) {
                if (!restoreBounds()) {
                    return FAILED;
                }
                at = stack[depth - FRAME];
                position = popPosition();
            }
        }
    }

    /** Returns the position after a character of a set. */
    private int after(CharacterSet characters, int position) {
        if (position == textEnd) {
            return FAILED;
        }
        if (characters.ascii[text[position] & 0xFF]) {
            return position + 1;
        }
        return text[position] < 0 && characters.hasBeyondAscii(Utf8Ranges.codePointAt(text, position, textEnd))
                ? position + Utf8Ranges.lengthAt(text, position)
                : FAILED;
    }

    private int after(byte[] wanted, int position) {
        return wanted.length <= textEnd - position && Utf8Ranges.occursAt(text, position, wanted, 0, wanted.length)
                ? position + wanted.length
                : FAILED;
    }

    private int afterAll(CharacterSet characters, int start) {
        int position = start;
        while (position < textEnd && characters.ascii[text[position] & 0xFF]) {
            position++;
        }
        for (int next = position; next != FAILED; next = after(characters, position)) {
            position = next;
        }
        return position;
    }

    /** Takes the longest run that has not been tried, and keeps the shorter ones to come back to. */
    private int afterMany(int at, int start) {
        CharacterSet characters = instructions[at].characters();
        int last = FAILED;
        for (int position = start; position != FAILED && mark(markOf(at, position)); ) {
            last = position;
            position = after(characters, position);
        }
        int next = instructions[at].next();
        last = lastHopeful(next, start, last);
        if (last > start) {
            push(next, start, Utf8Ranges.skipBack(text, start, last));
        }
        return last;
    }

    /** Returns the last position in a range at which an instruction may succeed, or else the first. */
    private int lastHopeful(int at, int lowest, int highest) {
        boolean[] first = firstBytes[at];
        int position = highest;
        while (position > lowest && position < textEnd && !first[text[position] & 0xFF]) {
            position--;
        }
        return position;
    }

    /** A {@code $} also matches before a last line break. */
    private boolean isAtEnd(int position) {
        return position == textEnd
                || (textEnd - position <= 3
                        && position == textEnd - AutomatonKernel.lengthOfLastLineBreak(text, textStart, textEnd));
    }

    private boolean isAtBoundary(int position) {
        CharacterSet ofWords = Objects.requireNonNull(wordCharacters);
        boolean followsWord =
                position > textStart && after(ofWords, Utf8Ranges.skipBack(text, textStart, position)) != FAILED;
        return followsWord != (after(ofWords, position) != FAILED);
    }

    private int markOf(int at, int position) {
        return (position - textStart) * instructions.length + at;
    }

    /** Sets a mark, and tells whether it is new. */
    private boolean mark(int index) {
        boolean isNew = marks[index] != stamp;
        marks[index] = stamp;
        return isNew;
    }

    private void push(int first, int second, int third) {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth] = first;
        stack[depth + 1] = second;
        stack[depth + 2] = third;
        depth += FRAME;
    }

    /** Undoes what was saved since the latest choice, and tells whether there is one. */
    private boolean restoreBounds() {
        for (; depth > 0 && stack[depth - FRAME] < 0; depth -= FRAME) {
            bounds[~stack[depth - FRAME]] = stack[depth - 2];
        }
        return depth > 0;
    }

    private int popPosition() {
        int lowest = stack[depth - 2];
        int position = lastHopeful(stack[depth - FRAME], lowest, stack[depth - 1]);
        if (position > lowest) {
            stack[depth - 1] = Utf8Ranges.skipBack(text, lowest, position);
        } else {
            depth -= FRAME;
        }
        return position;
    }

    @Override
    public int start(int group) {
        return bounds[2 * group];
    }

    @Override
    public int end(int group) {
        return bounds[2 * group + 1];
    }
}
