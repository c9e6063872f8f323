package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.internal.Inference;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CommonColumn;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Makes a row of each cell outside some columns: those columns, the {@code name} of the cell's, and its {@code value}.
 */
public record UnpivotStep(List<String> ids) implements Step {
    public UnpivotStep {
        ids = List.copyOf(ids);
    }

    @Override
    public Stage plan(Schema input) {
        List<String> kept = ColumnNames.exact(input, ids);
        Set<String> staying = Set.copyOf(kept);
        List<Field> others = input.fields().stream()
                .filter(field -> !staying.contains(field.name()))
                .toList();
        if (others.isEmpty()) {
            throw new PlanException("unpivot needs a column that is not an id.");
        }
        Type type = typeOfAll(others);
        List<Assignment> columns = ExpressionStage.passing(kept);
        others.forEach(field -> columns.add(new Assignment(field.name(), CommonColumn.convert(field, type))));
        List<Field> fields = new ArrayList<>(kept.stream().map(input::field).toList());
        fields.add(new Field("name", Type.STRING));
        fields.add(Inference.computed("value", type, others));
        Schema output = input.withFields(fields);
        return new ExpressionStage(input, columns)
                .then(alike -> ScanStage.of(
                        output,
                        wanted -> {
                            BitSet needed = wanted.get(0, kept.size());
                            needed.set(kept.size(), alike.size());
                            return needed;
                        },
                        (rows, request) -> open(rows, output, request.columns().get(0, kept.size()), request.run())));
    }

    private static Dstream open(Dstream rows, Schema output, BitSet wantedIds, Run run) {
        long cellsPerRow = (long) (rows.numVar() - output.size() + 2) * (wantedIds.cardinality() + 4);
        RowOperator cells = new RowOperator(output, () -> new CellLister(rows.schema(), output, wantedIds));
        return MorselScan.append(SliceOperator.forCells(rows, cellsPerRow, run), cells, run);
    }

    private static Type typeOfAll(List<Field> fields) {
        Field all = fields.get(0);
        for (Field field : fields) {
            Field before = all;
            all = CommonType.of(before, field)
                    .orElseThrow(() -> new TypeException(
                            "unpivot cannot put " + Messages.quote(field.name()) + " (" + field.type()
                                    + ") in one column with " + Messages.quote(before.name()) + " (" + before.type()
                                    + "). Make it an id, drop it or convert it.",
                            before.remark().isEmpty() ? field : before));
        }
        return all.type();
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return ("unpivot " + String.join(", ", ids)).strip();
    }

    private static final class CellLister implements UnaryOperator<Chunk> {
        private final Schema output;
        private final int ids;
        private final Column names;
        private final ChunkBuffer repeated;
        private final ColumnBuffer columnByColumn;
        private final ColumnBuffer values;
        private final ColumnBuffer nameOfCell = ColumnBuffer.of(Type.STRING);
        private int[] rows = {};
        private int[] columns = {};
        private int[] cells = {};

        CellLister(Schema input, Schema output, BitSet wantedIds) {
            this.output = output;
            ids = output.size() - 2;
            names = Column.of(
                    Type.STRING, input.names().subList(ids, input.size()).toArray());
            repeated = new ChunkBuffer(input, wantedIds);
            values = ColumnBuffer.of(output.field(ids + 1).type());
            columnByColumn = ColumnBuffer.of(values.type());
        }

        @Override
        public Chunk apply(Chunk chunk) {
            int count = listCells(chunk.size());
            columnByColumn.clear();
            for (int column = 0; column < names.size(); column++) {
                columnByColumn.append(chunk.column(ids + column), 0, chunk.size());
            }
            values.gather(columnByColumn.column(), cells, count);
            nameOfCell.gather(names, columns, count);
            Chunk kept = repeated.gather(chunk, rows, count);
            Column[] result = Arrays.copyOf(kept.columns(), ids + 2);
            result[ids] = nameOfCell.column();
            result[ids + 1] = values.column();
            return kept.with(output, result);
        }

        private int listCells(int size) {
            int count = size * names.size();
            if (cells.length < count) {
                rows = new int[count];
                columns = new int[count];
                cells = new int[count];
            }
            for (int row = 0, cell = 0; row < size; row++) {
                for (int column = 0; column < names.size(); column++, cell++) {
                    rows[cell] = row;
                    columns[cell] = column;
                    cells[cell] = column * size + row;
                }
            }
            return count;
        }
    }
}
