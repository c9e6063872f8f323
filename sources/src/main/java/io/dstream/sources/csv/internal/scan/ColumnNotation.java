package io.dstream.sources.csv.internal.scan;

import static io.dstream.sources.csv.internal.value.NumberSpellings.COMMA;
import static io.dstream.sources.csv.internal.value.NumberSpellings.POINT;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.convert.LosslessParser;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.NumberParser;
import io.dstream.sources.csv.internal.infer.DateChooser;
import io.dstream.sources.csv.internal.infer.NumberChooser;
import io.dstream.sources.csv.internal.infer.TypeEvidence;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.DateSpellings;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.DateTraits;
import io.dstream.spi.Notation;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The notation of one CSV column, which reads its cells as values even if some odd ones have made it text. */
public final class ColumnNotation implements Notation {
    private final CsvTypeGuess source;
    private final CsvFindings findings;

    private final CsvColumnSpec spec;
    private final ColumnFormat format;
    private final TypeEvidence evidence;

    /** The same column in another table, or else this one. */
    private final ColumnNotation other;

    private ColumnNotation(
            CsvTypeGuess source,
            CsvFindings findings,
            int column,
            TypeEvidence evidence,
            @Nullable ColumnNotation other) {
        this.source = source;
        this.findings = findings;

        this.spec = findings.columns.specs.get(column);
        this.format = findings.formats.get(column);
        this.evidence = evidence;
        this.other = other == null ? this : other;
    }

    public static @Nullable Notation of(CsvTypeGuess source, String name) {
        int column = source.schema.position(name);
        return column < source.planned.visibleColumns()
                ? new ColumnNotation(source, source.planned, column, source.planned.evidence.get(column), null)
                : null;
    }

    @Override
    public boolean isDeclared() {
        return format.declared();
    }

    @Override
    public Type commonType() {
        if (!format.isText() || isDeclared()) {
            return format.type();
        }
        if (evidence.isMostly(evidence.numbers)) {
            boolean whole = evidence.numbers.has(NumberSpellings.POINT_INTEGER | NumberSpellings.COMMA_INTEGER);
            return whole && !NumberChooser.isAmbiguous(evidence.numbers) ? Type.INT64 : Type.FLOAT64;
        }
        if (evidence.isMostly(evidence.dates)) {
            return evidence.dates.has(DateTraits.INSTANT) ? Type.INSTANT : Type.TIMESTAMP;
        }
        if (evidence.isMostly(evidence.clocks)) {
            return Type.TIME;
        }
        return evidence.isMostly(evidence.bools) ? Type.BOOL : Type.STRING;
    }

    @Override
    public boolean isTextForAWord() {
        return format.isText() && !commonType().equals(Type.STRING) && evidence.hasOnlyStrayWords();
    }

    @Override
    public Notation beside(Notation notation) {
        if (!(notation instanceof ColumnNotation column)) {
            return this;
        }
        ColumnNotation both = new ColumnNotation(source, findings, spec.position(), evidence, column);
        if (!both.overturnsSource()) {
            return both;
        }
        // A value past the sample may yet bear the source out.
        CsvFindings settled = source.known.settle(thisColumn(), Request.NO_LIMIT, source.run);
        return new ColumnNotation(source, settled, spec.position(), settled.evidence.get(spec.position()), column);
    }

    private BitSet thisColumn() {
        BitSet column = new BitSet();
        column.set(spec.position());
        return column;
    }

    @Override
    public boolean overturnsSource() {
        return format.type().isNumber()
                && !isDeclared()
                && NumberChooser.isAmbiguous(evidence.numbers)
                && numberSpelling().hasDecimalComma() != format.spelling().hasDecimalComma();
    }

    /** The other table has a say only where nothing in this one shows the decimal mark. */
    private ColumnSpelling numberSpelling() {
        ColumnSpelling own = new NumberChooser(findings.columns, findings.evidence)
                .declare(Type.FLOAT64, evidence.numbers, "")
                .spelling();
        TypeEvidence.Family theirs = other.evidence.numbers;
        if (own == ColumnSpelling.POINT || own == ColumnSpelling.COMMA || theirs.has(POINT) == theirs.has(COMMA)) {
            return own;
        }
        return theirs.has(POINT) ? ColumnSpelling.POINT : ColumnSpelling.COMMA;
    }

    private ColumnSpelling dateSpelling() {
        return DateChooser.declare(spec, evidence.dates).spelling();
    }

    /** Tells whether cells that lack a trait, such as {@code +44} or {@code 12e3}, may be codes for all that both show. */
    private boolean hasCodes(int trait) {
        return evidence.numbers.has(NumberSpellings.NATURAL)
                && (other.format.isText() || other.evidence.numbers.has(trait));
    }

    @Override
    public CellReader reader(Type type) {
        if (showsSpellingOf(type) || format.dependsOnData() || isDeclared()) {
            return new Reader(type);
        }
        // An odd cell in the sample made it text, so the source has not looked on for a value that shows the spelling.
        TypeEvidence ofAll = CsvSurvey.take(findings, thisColumn(), Request.NO_LIMIT, source.run)
                .evidence()
                .get(0);
        return new ColumnNotation(source, findings, spec.position(), ofAll, other).new Reader(type);
    }

    private boolean showsSpellingOf(Type type) {
        if (ClockTraits.isCalendar(type)) {
            return evidence.dates.members > 0
                    && (dateSpelling() != ColumnSpelling.PLAIN || evidence.dates.has(DateSpellings.EITHER_WAY));
        }
        return !(type.isNumber() || type.isDecimal())
                || (evidence.numbers.members > 0 && !NumberChooser.isAmbiguous(evidence.numbers));
    }

    private final class Reader implements CellReader {
        private final CsvCell cell = new CsvCell();
        private final DateSpellings dates = new DateSpellings();
        private final ColumnNotation dateNotation =
                dateSpelling() == ColumnSpelling.PLAIN ? other : ColumnNotation.this;
        private final ColumnSpelling dateSpelling = dateNotation.dateSpelling();
        private final Type type;
        private final ValueParser times;
        private final LosslessParser values;
        private final NumberParser numbers = NumberSpellings.parser(numberSpelling(), findings.columns.options);
        private final boolean skipsPlus;
        private final boolean hasHashes = hasCodes(NumberSpellings.NO_HASH);

        Reader(Type type) {
            this.type = type;
            this.times = new ValueParser(type);
            this.values = new LosslessParser(type, numbers);
            this.skipsPlus = (type.isNumber() || type.isDecimal()) && !hasCodes(NumberSpellings.NO_PLUS);
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, ColumnBuffer buffer) {
            cell.bytes = bytes;
            cell.start = start;
            cell.end = end;
            cell.trim();
            if (spec.nulls().isNull(cell)) {
                buffer.appendNull();
                return true;
            }
            if (ClockTraits.isCalendar(type)) {
                return appendTime((LongColumnBuffer) buffer);
            }
            if (hasHashes && numbers.parse(bytes, cell.start, cell.end) && numbers.hasBareExponent()) {
                return false;
            }
            return values.append(bytes, cell.start + (skipsPlus && bytes[cell.start] == '+' ? 1 : 0), cell.end, buffer);
        }

        private boolean appendTime(LongColumnBuffer buffer) {
            DatePattern pattern = dateNotation.spec.pattern();
            boolean isTime = (dates.parse(cell, dateSpelling, pattern) || dates.parse(cell, ColumnSpelling.PLAIN, null))
                    && times.take(dates.time);
            if (isTime) {
                buffer.append(times.longValue());
            }
            return isTime;
        }
    }
}
