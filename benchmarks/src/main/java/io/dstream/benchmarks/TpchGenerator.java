package io.dstream.benchmarks;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * Writes the tables of TPC-H as CSV files with headers. Arguments: FOLDER SIZE SEED [TABLE_TO_LEAVE_OUT...]. A size of a
 * million is the scale factor 1. The standard fixes the data, so the seed has no effect.
 */
public final class TpchGenerator {
    private static final int HUNDREDTHS = 100;

    private TpchGenerator() {}

    /** Writes the same text for the same arguments. */
    public static void main(String[] arguments) throws IOException {
        double scale = Long.parseLong(arguments[1]) / 1e6;
        List<String> leftOut = List.of(arguments).subList(3, arguments.length);
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (!leftOut.contains(table.getTableName())) {
                write(table, scale, Path.of(arguments[0], table.getTableName() + ".csv"));
            }
        }
    }

    private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, Path file) throws IOException {
        List<TpchColumn<E>> columns = table.getColumns();
        List<String> names = columns.stream().map(TpchColumn::getColumnName).toList();
        GeneratedCsv.write(
                file,
                names,
                table.createGenerator(scale, 1, 1),
                (text, row) -> columns.forEach(column -> addField(column, row, text)));
    }

    private static <E extends TpchEntity> void addField(TpchColumn<E> column, E row, RowText text) {
        switch (column.getType().getBase()) {
            case IDENTIFIER -> text.add(Long.toString(column.getIdentifier(row)));
            case INTEGER -> text.add(column.getInteger(row));
            case DOUBLE -> text.addDecimal((int) Math.round(column.getDouble(row) * HUNDREDTHS), HUNDREDTHS);
            case DATE -> text.add(LocalDate.ofEpochDay(column.getDate(row)).toString());
            case VARCHAR -> text.add(column.getString(row));
        }
    }
}
