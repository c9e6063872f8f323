package io.dstream.benchmarks;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * Writes the tables of TPC-H as CSV files with headers. Arguments: FOLDER SIZE SEED [TABLE_TO_LEAVE_OUT...]. A size of a
 * million is the scale factor 1. The standard fixes the data, so the seed has no effect.
 */
public final class TpchGenerator {
    private static final int HUNDREDTHS = 100;
    private static final int ROWS_PER_WRITE = 1024;

    private TpchGenerator() {}

    /** Writes the same text for the same arguments. */
    public static void main(String[] arguments) throws IOException {
        double scale = Long.parseLong(arguments[1]) / 1e6;
        List<String> leftOut = List.of(arguments).subList(3, arguments.length);
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (!leftOut.contains(table.getTableName())) {
                try (OutputStream output = Files.newOutputStream(Path.of(arguments[0], table.getTableName() + ".csv"))) {
                    write(table, scale, output);
                }
            }
        }
    }

    private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, OutputStream output)
            throws IOException {
        RowText text = new RowText(Shape.PLAIN);
        table.getColumns().forEach(column -> text.add(column.getColumnName()));
        text.endRow();
        long rows = 0;
        for (E row : table.createGenerator(scale, 1, 1)) {
            for (TpchColumn<E> column : table.getColumns()) {
                addField(column, row, text);
            }
            text.endRow();
            if (++rows % ROWS_PER_WRITE == 0) {
                text.drainTo(output);
            }
        }
        text.drainTo(output);
    }

    private static <E extends TpchEntity> void addField(TpchColumn<E> column, E row, RowText text) {
        switch (column.getType().getBase()) {
            case IDENTIFIER -> text.add(Long.toString(column.getIdentifier(row)));
            case INTEGER -> text.add(Integer.toString(column.getInteger(row)));
            case DOUBLE -> text.addDecimal((int) Math.round(column.getDouble(row) * HUNDREDTHS), HUNDREDTHS);
            case DATE -> text.add(LocalDate.ofEpochDay(column.getDate(row)).toString());
            case VARCHAR -> text.add(column.getString(row));
        }
    }
}
