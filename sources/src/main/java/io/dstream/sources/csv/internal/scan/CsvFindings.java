package io.dstream.sources.csv.internal.scan;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.OrderCaveat;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.convert.FieldConverter;
import io.dstream.sources.csv.internal.infer.NumberChooser;
import io.dstream.sources.csv.internal.infer.TypeChooser;
import io.dstream.sources.csv.internal.infer.TypeEvidence;
import io.dstream.sources.csv.internal.sniff.CsvSniffer;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnFormat.Basis;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.Findings;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;

/** All that a source knows of its files: their columns, and how to read each as far as the data has been seen. Immutable. */
public final class CsvFindings implements Findings<CsvFindings> {
    final CsvColumns columns;
    final List<ColumnFormat> formats;

    final List<TypeEvidence> evidence;

    /** The columns whose formats are known to hold for all rows. */
    private final BitSet certain;

    /** How many of the first rows the other formats are known to hold for. */
    private final long rowsSeen;

    final long estimatedRows;

    private CsvFindings(
            CsvColumns columns,
            List<ColumnFormat> formats,
            List<TypeEvidence> evidence,
            BitSet certain,
            long rowsSeen,
            long estimatedRows) {
        this.estimatedRows = estimatedRows;
        this.columns = columns;
        this.formats = formats;
        this.evidence = evidence;
        this.certain = certain;
        this.rowsSeen = rowsSeen;
    }

    /** Guesses from a fixed prefix of the data. */
    public static CsvFindings sample(CsvOptions options, Run run) {
        CsvColumns columns = CsvSniffer.columns(options, run);
        ColumnFormat declaredText = ColumnFormat.text(Basis.DECLARED, ColumnFormat.Doubt.NONE);
        ColumnFormat noValues = ColumnFormat.text(Basis.NO_VALUES, ColumnFormat.Doubt.NONE);
        List<ColumnFormat> unknown = new ArrayList<>();
        for (CsvColumnSpec spec : columns.specs) {
            unknown.add(Type.STRING.equals(spec.declaredType()) ? declaredText : noValues);
        }
        CsvFindings nothing = new CsvFindings(
                columns,
                unknown,
                Collections.nCopies(columns.size(), new TypeEvidence(false)),
                new BitSet(),
                0,
                Source.UNKNOWN_ROWS);
        return nothing.after(nothing.uncertain(nothing.all()), 0, run);
    }

    @Override
    public CsvFindings settled(BitSet wanted, long limit, Run run) {
        if (isCertainOf(wanted) || limit <= rowsSeen) {
            return this;
        }
        if (limit != Request.NO_LIMIT) {
            return after(uncertain(all()), limit, run);
        }
        // The survey may show that a column is ambiguous, and so call for another.
        return after(uncertain(withThoseFollowed(wanted)), limit, run).settled(wanted, limit, run);
    }

    /** Returns these findings after a pass under earlier ones, in which all values of some columns fitted. */
    CsvFindings confirmed(CsvFindings used, BitSet fitted) {
        return readsAlike(used, fitted)
                ? new CsvFindings(columns, formats, evidence, union(certain, fitted), rowsSeen, estimatedRows)
                : this;
    }

    boolean isCertainOf(BitSet wanted) {
        return uncertain(withThoseFollowed(wanted)).isEmpty();
    }

    /** Tells whether reading some columns could go wrong unnoticed, unless they are settled first. */
    boolean isTentativeOf(BitSet wanted) {
        return !isCertainOf(matching(wanted, column -> formats.get(column).tentative()));
    }

    /** A column that fits both decimal marks, or may hold pairs, follows all the others. */
    private BitSet withThoseFollowed(BitSet wanted) {
        IntPredicate follows =
                column -> formats.get(column).tentative() && NumberChooser.followsOthers(evidence.get(column).numbers);
        return matching(wanted, follows).isEmpty() ? wanted : all();
    }

    private CsvFindings after(BitSet surveyed, long rowsWanted, Run run) {
        CsvSurvey survey = CsvSurvey.take(this, surveyed, rowsWanted, run);
        List<TypeEvidence> newEvidence = new ArrayList<>(evidence);
        int index = 0;
        for (int column = surveyed.nextSetBit(0); column >= 0; column = surveyed.nextSetBit(column + 1)) {
            TypeEvidence fresh = survey.evidence().get(index++);
            fresh.mergedPair = rowsWanted == 0 ? fresh.mergedPair : evidence.get(column).mergedPair;
            newEvidence.set(column, fresh);
        }
        CsvFindings seen = new CsvFindings(columns, formats, newEvidence, certain, rowsSeen, estimatedRows);
        if (!matching(surveyed, column -> seen.needsMeasuresOf(column) && newEvidence.get(column).measures == null)
                .isEmpty()) {
            return seen.after(surveyed, rowsWanted, run);
        }
        TypeChooser chooser = new TypeChooser(columns, newEvidence);
        List<ColumnFormat> chosen = new ArrayList<>(formats);
        for (CsvColumnSpec spec : columns.specs) {
            if (surveyed.get(spec.position()) || formats.get(spec.position()).tentative()) {
                chosen.set(spec.position(), chooser.choose(spec, newEvidence.get(spec.position())));
            }
        }
        CsvFindings found = new CsvFindings(
                columns,
                chosen,
                newEvidence,
                survey.sawAll() ? union(certain, surveyed) : certain,
                rowsWanted == Request.NO_LIMIT ? rowsSeen : survey.rows(),
                // A plan must not depend on which runs came before it.
                rowsWanted == 0 ? survey.estimatedRows() : estimatedRows);
        BitSet checked = found.checked();
        if (!columns.options.dropsBadRows() || !checked.intersects(surveyed)) {
            return found;
        }
        // Only now is it known which rows are bad, and their values must not count for the other columns.
        return found.after(matching(surveyed, column -> !checked.get(column)), rowsWanted, run);
    }

    boolean needsMeasuresOf(int column) {
        return evidence.get(column).needsMeasures()
                && columns.specs.get(column).declaredType() == null
                && !columns.options.allText;
    }

    BitSet uncertain(BitSet among) {
        return matching(
                among, column -> !certain.get(column) && formats.get(column).dependsOnData());
    }

    /** Returns the columns in which a misfit value makes a bad row rather than an error. */
    BitSet checked() {
        return matching(
                all(),
                column -> columns.options.badRows != null
                        && formats.get(column).declared()
                        && !formats.get(column).isText());
    }

    @Override
    public boolean readsAlike(CsvFindings other, BitSet among) {
        return matching(among, column -> !Objects.equals(formats.get(column), other.formats.get(column)))
                .isEmpty();
    }

    FieldConverter newConverter(int column) {
        return FieldConverter.of(columns.specs.get(column), formats.get(column), columns.options);
    }

    private static BitSet union(BitSet some, BitSet others) {
        BitSet both = (BitSet) some.clone();
        both.or(others);
        return both;
    }

    private static BitSet matching(BitSet among, IntPredicate test) {
        BitSet found = new BitSet();
        for (int column = among.nextSetBit(0); column >= 0; column = among.nextSetBit(column + 1)) {
            found.set(column, test.test(column));
        }
        return found;
    }

    BitSet all() {
        BitSet all = new BitSet();
        all.set(0, columns.size());
        return all;
    }

    /** Returns the columns of the files that the schema has, in order. Empty spare ones at the end are dropped. */
    int visibleColumns() {
        int count = columns.size();
        while (formats.get(count - 1).basis() == Basis.ABSENT) {
            count--;
        }
        return count;
    }

    Schema schema(Run run) {
        List<Field> fields = new ArrayList<>();
        int visible = visibleColumns();
        for (int column = 0; column < visible; column++) {
            ColumnFormat format = formats.get(column);
            fields.add(new Inference(
                            format.isText() ? format.remark() : Diagnostic.NONE,
                            format.basis() == Basis.NO_VALUES || format.basis() == Basis.ABSENT,
                            false,
                            format.basis() != Basis.DECLARED && format.type().equals(Type.INT64),
                            orderCaveat(column, run))
                    .field(columns.specs.get(column).name(), format.type()));
        }
        if (columns.options.sourceColumn != null) {
            fields.add(new Field(columns.options.sourceColumn, Type.STRING));
        }
        if (columns.options.lineColumn != null) {
            fields.add(new Field(columns.options.lineColumn, Type.INT64));
        }
        return Schema.of(fields);
    }

    private OrderCaveat orderCaveat(int column, Run run) {
        TypeEvidence seen = evidence.get(column);
        return formats.get(column).basis() == Basis.TEXT && seen.isMostly(seen.clocks)
                ? ClockTraits.caveat(
                        seen.clocks.traits,
                        Messages.quote(columns.specs.get(column).name()),
                        run)
                : OrderCaveat.NONE;
    }
}
