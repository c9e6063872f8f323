package io.dstream.sources.parquet.internal.scan;

import io.dstream.DataException;
import io.dstream.StringColumn;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.parquet.internal.convert.Int96;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a type for each leaf of INT96 timestamps: microseconds, which reach the year 9999, unless its values have more
 * digits. A leaf is sampled, and read to its end only if the sample has such digits.
 */
final class Int96Survey {
    /** The survey of files whose timestamps are all whole microseconds. */
    static final Int96Survey MICROSECONDS = new Int96Survey();

    private static final long SAMPLE_VALUES = 1 << 21;
    private static final long PIECE_BYTES = 1 << 16;

    private enum Trait {
        NANOSECONDS,
        BEYOND_NANOSECONDS,
        END_OF_TIME
    }

    private static final class Findings {
        final Set<Trait> traits = EnumSet.noneOf(Trait.class);
        long values;

        boolean suffice() {
            return traits.contains(Trait.NANOSECONDS) ? needText() : values >= SAMPLE_VALUES;
        }

        boolean needText() {
            return traits.contains(Trait.NANOSECONDS) && traits.contains(Trait.BEYOND_NANOSECONDS);
        }
    }

    private final Map<List<String>, Findings> leaves = new HashMap<>();

    private Int96Survey() {}

    /** Surveys files that were opened as if in microseconds. */
    static Int96Survey of(ParquetFiles files) {
        Int96Survey survey = new Int96Survey();
        for (int index = 0; index < files.count(); index++) {
            try (ParquetInput file = files.reopen(index)) {
                ParquetFooter footer = files.footer(index, file);
                footer.leaves().stream().filter(Leaf::isInt96).forEach(leaf -> survey.read(file, footer, leaf));
            }
        }
        return survey;
    }

    /** Tells whether all leaves are read as microseconds, with nothing to remark. */
    boolean isUsual() {
        return leaves.values().stream()
                .noneMatch(
                        found -> found.traits.contains(Trait.NANOSECONDS) || found.traits.contains(Trait.END_OF_TIME));
    }

    private void read(ParquetInput file, ParquetFooter footer, Leaf leaf) {
        Findings found = leaves.computeIfAbsent(leaf.path(), path -> new Findings());
        Leaf raw = leaf.with(leaf.storage().as(Type.BINARY));
        try (ScanMemory memory = ScanMemory.forSample(PIECE_BYTES);
                LeafReader reader = new LeafReader(file, raw, footer.groups(), memory)) {
            LeafBatch piece = new LeafBatch(raw);
            while (reader.hasRows() && !found.suffice()) {
                reader.fill(piece);
                StringColumn values = piece.values().column().asStrings();
                for (int row = 0; row < values.size(); row++) {
                    if (!values.isNull(row)) {
                        note(Int96.instant(values.bytes(), values.start(row), null), found);
                    }
                }
            }
        } catch (DataException unreadable) {
            // It is reported if and when the column is read.
        }
    }

    private static void note(Instant time, Findings found) {
        found.values++;
        if (!TickUnit.NANOS.holds(time.getEpochSecond(), time.getNano())) {
            found.traits.add(Trait.BEYOND_NANOSECONDS);
        }
        if (time.getNano() % 1000 != 0) {
            found.traits.add(Int96.isEndOfTime(time) ? Trait.END_OF_TIME : Trait.NANOSECONDS);
        }
    }

    Type typeOf(List<String> path) {
        Findings found = leaves.get(path);
        if (found == null || !found.traits.contains(Trait.NANOSECONDS)) {
            return Type.TIMESTAMP;
        }
        return found.needText() ? Type.STRING : Type.TIMESTAMP.withUnit(TickUnit.NANOS);
    }

    /** Returns what whoever reads a leaf should be told, or the empty string. */
    String remarkOn(List<String> path) {
        Findings found = leaves.get(path);
        if (found == null || !(found.needText() || found.traits.contains(Trait.END_OF_TIME))) {
            return "";
        }
        return "Column " + Messages.quote(path.get(0))
                + (found.needText()
                        ? " is read as text, because it has both nanoseconds and years outside 1677 to 2262, and no timestamp holds both."
                        : " marks the end of time by 23:59:59.999999999, which is read as 23:59:59.999999.");
    }
}
