package io.dstream.sources.csv.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.convert.FieldConverter;
import io.dstream.sources.csv.internal.convert.PaddingTally;
import io.dstream.sources.csv.internal.convert.ValueObserver;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.infer.HeadScope;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Tells the user what a scan assumed of the values: one notice for each cause, and only about the columns in use. */
final class ValueNotices implements ValueObserver {
    /** Among more first rows than these, one is taken to show otherwise than it is written. */
    private static final int MOST_ROWS_COMPARED = 1000;

    private final CsvTypeGuess source;
    private final CsvFindings findings;
    private final BitSet used;
    private final Map<Cause, SortedMap<Integer, Diagnostic>> causes = new EnumMap<>(Cause.class);
    private final Map<Integer, PaddingTally> paddings = new HashMap<>();

    /** For a scan of the first rows, the columns that a full read could show otherwise. */
    private final SortedMap<Integer, Diagnostic> unsettled = new TreeMap<>();

    private final long limit;
    private long rowsCompared;

    ValueNotices(CsvTypeGuess source, Request request) {
        this.source = source;
        this.findings = source.planned;
        this.used = request.columns().get(0, findings.visibleColumns());
        this.limit = request.limit();
    }

    /** Reports what was known before the first row. */
    void reportFindings() {
        Map<ColumnFormat.Doubt, SortedMap<Integer, Diagnostic>> doubts = new EnumMap<>(ColumnFormat.Doubt.class);
        for (int column = used.nextSetBit(0); column >= 0; column = used.nextSetBit(column + 1)) {
            ColumnFormat format = findings.formats.get(column);
            if (format.doubt() != ColumnFormat.Doubt.NONE) {
                doubts.computeIfAbsent(format.doubt(), cause -> new TreeMap<>()).put(column, format.remark());
            }
            String pair = findings.evidence.get(column).mergedPair;
            if (!pair.isEmpty() && format.basis() == ColumnFormat.Basis.FITS) {
                add(
                        Cause.MERGED_CODES,
                        findings.columns.specs.get(column),
                        "is read as numbers, so " + pair + " are the same. If they are codes, declare it with ",
                        Remedies.TYPE,
                        " as string.");
            }
        }
        reportEach(doubts.values());
    }

    @Override
    public void add(Cause cause, CsvColumnSpec spec, Object... words) {
        causes.computeIfAbsent(cause, first -> new TreeMap<>())
                .putIfAbsent(
                        spec.position(),
                        Diagnostic.of("Column " + Messages.quote(spec.name()) + " ", Diagnostic.of(words)));
    }

    @Override
    public PaddingTally paddingOf(CsvColumnSpec spec) {
        return paddings.computeIfAbsent(spec.position(), column -> new PaddingTally());
    }

    /** Takes note of the next block, whose chunk has the columns of the files if the scan has a limit. */
    void observe(CsvBlock block, List<FieldConverter> converters, Chunk chunk) {
        for (FieldConverter converter : converters) {
            converter.tell(this, block);
        }
        if (block.endsFile) {
            judgePadding();
        }
        if (limit != Request.NO_LIMIT && rowsCompared < Math.min(limit, MOST_ROWS_COMPARED)) {
            int rows = (int) Math.min(chunk.size(), Math.min(limit, MOST_ROWS_COMPARED) - rowsCompared);
            used.stream().forEach(column -> compareWithText(block, column, chunk.column(column), rows));
            rowsCompared += rows;
        }
    }

    private void judgePadding() {
        for (Map.Entry<Integer, PaddingTally> entry : paddings.entrySet()) {
            PaddingTally padding = entry.getValue();
            if (!padding.exampleOfLoss().isEmpty()) {
                add(
                        Cause.SPACES,
                        findings.columns.specs.get(entry.getKey()),
                        "has text with spaces around it, such as " + padding.exampleOfLoss()
                                + ". They were trimmed; to keep them, use ",
                        Remedy.of("keep-spaces"),
                        ".");
            }
        }
        paddings.clear();
    }

    /** One odd value further down would make a column text, and each of its values what is written. */
    private void compareWithText(CsvBlock block, int column, Column values, int rows) {
        ColumnFormat format = findings.formats.get(column);
        String name = Messages.quote(findings.columns.specs.get(column).name());
        if (format.tentative() || (limit > MOST_ROWS_COMPARED && format.type().isFloat() && !format.declared())) {
            unsettled.putIfAbsent(column, HeadScope.notice(name, "give it other values"));
        }
        int field = findings.columns.field(block.file, column);
        CsvCell cell = new CsvCell();
        for (int row = 0;
                row < rows && field >= 0 && format.basis() == ColumnFormat.Basis.FITS && !unsettled.containsKey(column);
                row++) {
            cell.moveTo(block.table, row, field, block.file.dialect());
            if (!cell.isEmpty()
                    && !findings.columns.specs.get(column).nulls().isGiven(cell)
                    && !looksAlike(cell.text(), values, row)) {
                unsettled.put(column, HeadScope.notice(name, "keep " + Messages.quote(cell.text()) + " as text"));
            }
        }
    }

    private static boolean looksAlike(String written, Column values, int row) {
        if (values.isNull(row)) {
            return false;
        }
        boolean isNumber = values.type().isNumber() || values.type().isDecimal();
        return !isNumber || values.text(row).equals(written) || values.text(row).equals(written + ".0");
    }

    /** Reports what the rows showed. */
    void reportRows() {

        judgePadding();
        reportEach(causes.values());
        if (!unsettled.isEmpty()) {
            source.run.whenConfirmed(() -> {
                unsettled.keySet().removeIf(source::isCertainOf);
                report(unsettled);
            });
        }
    }

    private void reportEach(Collection<SortedMap<Integer, Diagnostic>> byCause) {
        for (SortedMap<Integer, Diagnostic> byColumn : byCause) {
            report(byColumn);
        }
    }

    private void report(SortedMap<Integer, Diagnostic> byColumn) {
        List<String> others = byColumn.keySet().stream()
                .skip(1)
                .map(column -> findings.columns.specs.get(column).name())
                .toList();
        if (!byColumn.isEmpty()) {
            Map.Entry<Integer, Diagnostic> first =
                    byColumn.entrySet().iterator().next();
            source.run.notice(
                    Diagnostic.of(first.getValue(), others.isEmpty() ? "" : " Likewise: " + Messages.list(others) + ".")
                            .inColumn(findings.columns.specs.get(first.getKey()).name()));
        }
    }
}
