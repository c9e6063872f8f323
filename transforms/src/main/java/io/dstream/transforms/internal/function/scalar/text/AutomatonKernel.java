package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Searches UTF-8 for a regular expression with one look-up for each character, so it never backtracks and cannot fail.
 *
 * <p>It is a lazy DFA. A state stands for a set of positions, and is made when the text first leads to it. A symbol is
 * an ASCII character, or all other characters that match the same atoms. When either run out, they are made anew.
 */
final class AutomatonKernel implements SelectionKernel {
    private static final int ASCII = 128;
    private static final int SYMBOLS = 256;
    private static final int PAGE = 256;

    // A state is the offset of its row in the table. The first row is unused, which leaves room for these three.
    private static final int UNKNOWN = 0;
    private static final int FOUND = 1;
    private static final int HOPELESS = 2;
    private static final int INITIAL = SYMBOLS;

    private final PositionAutomaton automaton;
    private final List<ValueVector> requiredTexts = new ArrayList<>();
    private final @Nullable PrefixFilter severalPrefixes;
    private final BitSet start = new BitSet();
    private final List<BitSet> positionsOfStates = new ArrayList<>();
    private final Map<BitSet, Integer> states = new HashMap<>();
    private char[] transitions = new char[8 * SYMBOLS];

    private final @Nullable BitSet[] positionsOfSymbols = new BitSet[SYMBOLS];
    private final Map<BitSet, Integer> symbolsBeyondAscii = new HashMap<>();

    /** The symbol of each character beyond ASCII that has been met, in pages. */
    private byte[][] symbolPages = {};

    /** Takes the {@link RegexProgram#prefixes} of the same pattern. */
    AutomatonKernel(PositionAutomaton automaton, List<byte[]> prefixes) {
        this.severalPrefixes = prefixes.size() > 1 ? new PrefixFilter(prefixes) : null;
        this.automaton = automaton;
        for (String text : automaton.requiredTexts) {
            requiredTexts.add(ConstantExpr.of(text).values());
        }
        start.set(PositionAutomaton.START);
        forgetStates();
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        ValueVector text = arguments[0];
        long passed = -1L >>> -(to - from);
        for (ValueVector required : requiredTexts) {
            passed = TextPredicates.contain(text, required, rows, from, passed);
        }
        for (long unsure = automaton.accepting.get(PositionAutomaton.START) ? 0 : passed;
                unsure != 0;
                unsure &= unsure - 1) {
            int row = rows[from + Long.numberOfTrailingZeros(unsure)];
            int first = severalPrefixes == null
                    ? text.start(row)
                    : severalPrefixes.find(text.bytes(), text.start(row), text.end(row));
            passed ^= first >= 0 && isFoundIn(text.bytes(), first, text.end(row)) ? 0 : Long.lowestOneBit(unsure);
        }
        return passed;
    }

    private boolean isFoundIn(byte[] bytes, int from, int to) {
        if (automaton.acceptingAtEnd.isEmpty()) {
            return run(INITIAL, bytes, from, to) == FOUND;
        }
        // A $ also matches before a last line break.
        int lineEnd = to - lengthOfLastLineBreak(bytes, from, to);
        int state = run(INITIAL, bytes, from, lineEnd);
        return acceptsAtEnd(state) || (lineEnd < to && acceptsAtEnd(run(state, bytes, lineEnd, to)));
    }

    private boolean acceptsAtEnd(int state) {
        return state < INITIAL ? state == FOUND : positionsOf(state).intersects(automaton.acceptingAtEnd);
    }

    static int lengthOfLastLineBreak(byte[] bytes, int from, int to) {
        int last = Utf8Ranges.skipBack(bytes, from, to);
        return switch (last == to ? 0 : Utf8Ranges.codePointAt(bytes, last, to)) {
            case '\n' -> last > from && bytes[last - 1] == '\r' ? 2 : 1;
            case '\r', 0x85, 0x2028, 0x2029 -> to - last;
            default -> 0;
        };
    }

    private int run(int first, byte[] bytes, int from, int to) {
        int state = first;
        for (int position = from; position < to && state >= INITIAL; ) {
            int symbol = bytes[position];
            if (symbol >= 0) {
                position++;
            } else {
                symbol = symbolOf(Utf8Ranges.codePointAt(bytes, position, to));
                position += Utf8Ranges.lengthAt(bytes, position);
            }
            int next = transitions[state + symbol];
            state = next != UNKNOWN ? next : addTransition(state, symbol);
        }
        return state;
    }

    private int addTransition(int state, int symbol) {
        BitSet character = positionsOfSymbols[symbol];
        if (character == null) {
            character = automaton.positionsOf(symbol);
            positionsOfSymbols[symbol] = character;
        }
        BitSet positions = automaton.step(positionsOf(state), character);
        if (INITIAL + states.size() * SYMBOLS > Character.MAX_VALUE) {
            forgetStates();
            return stateOf(positions);
        }
        int next = stateOf(positions);
        transitions[state + symbol] = (char) next;
        return next;
    }

    private int stateOf(BitSet positions) {
        if (positions.isEmpty() || positions.intersects(automaton.accepting)) {
            return positions.isEmpty() ? HOPELESS : FOUND;
        }
        Integer known = states.get(positions);
        return known != null ? known : addState(positions);
    }

    private int addState(BitSet positions) {
        int state = INITIAL + states.size() * SYMBOLS;
        states.put(positions, state);
        positionsOfStates.add(positions);
        if (state == transitions.length) {
            transitions = Arrays.copyOf(transitions, 2 * state);
        }
        return state;
    }

    private BitSet positionsOf(int state) {
        return positionsOfStates.get((state - INITIAL) / SYMBOLS);
    }

    private void forgetStates() {
        states.clear();
        positionsOfStates.clear();
        Arrays.fill(transitions, (char) UNKNOWN);
        addState(start);
    }

    private int symbolOf(int codePoint) {
        byte[] page = codePoint / PAGE < symbolPages.length ? symbolPages[codePoint / PAGE] : null;
        int symbol = page == null ? UNKNOWN : page[codePoint % PAGE] & 0xFF;
        return symbol != UNKNOWN ? symbol : addCharacter(codePoint);
    }

    private int addCharacter(int codePoint) {
        BitSet positions = automaton.positionsOf(codePoint);
        if (symbolsBeyondAscii.size() == SYMBOLS - ASCII && !symbolsBeyondAscii.containsKey(positions)) {
            symbolsBeyondAscii.clear();
            Arrays.fill(symbolPages, null);
            Arrays.fill(transitions, (char) UNKNOWN);
        }
        int symbol = symbolsBeyondAscii.getOrDefault(positions, ASCII + symbolsBeyondAscii.size());
        symbolsBeyondAscii.put(positions, symbol);
        positionsOfSymbols[symbol] = positions;
        if (codePoint / PAGE >= symbolPages.length) {
            symbolPages = Arrays.copyOf(symbolPages, codePoint / PAGE + 1);
        }
        if (symbolPages[codePoint / PAGE] == null) {
            symbolPages[codePoint / PAGE] = new byte[PAGE];
        }
        symbolPages[codePoint / PAGE][codePoint % PAGE] = (byte) symbol;
        return symbol;
    }
}
