package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a row for each element of some lists, or of all if none is named, and repeats the other columns. */
public record UngroupStep(List<String> columns) implements Step {
    private static final int MAX_ROWS = 1 << 13;
    private static final long MAX_REPEATED_BYTES = 1 << 18;

    public UngroupStep {
        columns = List.copyOf(columns);
    }

    @Override
    public Stage plan(Schema input) {
        int[] lists = columns.isEmpty() ? allLists(input) : ColumnNames.positions(input, columns);
        List<Field> fields = new ArrayList<>(input.fields());
        for (int position : lists) {
            Field field = input.field(position);
            if (field.type().kind() != Type.Kind.LIST) {
                throw ColumnErrors.wrongType("ungroup needs lists", field, "Make lists of text with split.");
            }
            fields.set(position, new Field(field.name(), field.type().element()));
        }
        Schema output = input.withFields(fields);
        return ScanStage.of(
                output,
                wanted -> ColumnNames.union(wanted, lists),
                (scan, request) -> new UngroupOperator(scan, output, lists, request));
    }

    private static int[] allLists(Schema input) {
        int[] lists = IntStream.range(0, input.size())
                .filter(position -> input.field(position).type().kind() == Type.Kind.LIST)
                .toArray();
        if (lists.length == 0) {
            throw new PlanException("ungroup needs a column of lists, and there is none. Make one with by or split.");
        }
        return lists;
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return ("ungroup " + String.join(", ", columns)).strip();
    }

    /** Hands out the elements as views, in pieces that bound what the repeated columns take. */
    private static final class UngroupOperator extends Transform {
        private final int[] lists;
        private final int[] repeatedNested;
        private final ChunkBuffer repeated;
        private final int[] owners;
        private final Run run;
        private Chunk chunk;
        private long rowsBefore;
        private long dropped;

        /** The first row of the chunk whose lists differ in length, or else its size. */
        private int goodRows;

        private int row;
        private int element;

        UngroupOperator(Dstream input, Schema output, int[] lists, Request request) {
            super(input, output);
            this.lists = lists;
            this.run = request.run();
            this.owners = new int[MemoryBudget.of(run).chunkRows(MAX_ROWS)];
            BitSet others = (BitSet) request.columns().clone();
            Arrays.stream(lists).forEach(others::clear);
            repeatedNested = others.stream()
                    .filter(position -> output.field(position).type().isNested())
                    .toArray();
            repeated = new ChunkBuffer(input.schema(), others);
            chunk = Chunk.empty(input.schema());
        }

        @Override
        protected @Nullable Chunk produce() {
            while (element == list(0).start(goodRows)) {
                if (goodRows < chunk.size()) {
                    throw unequalLengths();
                }
                rowsBefore += chunk.size();
                Chunk next = nextInput();
                begin(next == null ? Chunk.empty(chunk.schema()) : next);
                if (next == null) {
                    reportDropped();
                    return null;
                }
            }
            int first = element;
            int count = findOwners();
            Chunk others = repeated.gather(chunk, owners, count);
            Column[] columns = Arrays.copyOf(others.columns(), numVar());
            for (int index = 0; index < lists.length; index++) {
                columns[lists[index]] = list(index).elements().slice(first, first + count);
            }
            return Chunk.of(schema(), count, columns, schema().isSegmented() ? others.segments() : null);
        }

        private ListColumn list(int index) {
            return chunk.column(lists[index]).asLists();
        }

        private void begin(Chunk next) {
            chunk = next;
            row = 0;
            element = 0;
            goodRows = next.size();
            for (int index = 1; index < lists.length; index++) {
                goodRows = equalRows(list(0), list(index), goodRows);
            }
            ListColumn first = list(0);
            for (int each = 0; each < goodRows; each++) {
                dropped += first.length(each) == 0 ? 1 : 0;
            }
        }

        private void reportDropped() {
            if (dropped > 0) {
                run.notice("Of " + Messages.count(rowsBefore, "row") + ", ungroup dropped " + dropped + " whose "
                        + Messages.quote(schema().names().get(lists[0])) + " is empty or null.");
            }
        }

        private static int equalRows(ListColumn one, ListColumn other, int most) {
            int equal = 0;
            while (equal < most && one.length(equal) == other.length(equal)) {
                equal++;
            }
            return equal;
        }

        /** Moves over the elements of the next piece, noting the row of each, and returns how many there are. */
        private int findOwners() {
            ListColumn first = list(0);
            int count = 0;
            for (long room = MAX_REPEATED_BYTES; row < goodRows && count < owners.length && room > 0; ) {
                long bytes = 1;
                for (int position : repeatedNested) {
                    bytes += chunk.column(position).byteSize(row, row + 1);
                }
                int taken = (int) Math.min(Math.min(first.end(row) - element, owners.length - count), room / bytes + 1);
                Arrays.fill(owners, count, count + taken, row);
                count += taken;
                element += taken;
                room -= taken * bytes;
                row += element == first.end(row) ? 1 : 0;
            }
            return count;
        }

        private RowException unequalLengths() {
            int other = 1;
            while (list(other).length(goodRows) == list(0).length(goodRows)) {
                other++;
            }
            return new RowException(
                    rowsBefore + goodRows,
                    ColumnErrors.naming(
                            "ungroup: ",
                            schema().names().get(lists[0]),
                            " has "
                                    + Messages.count(list(0).length(goodRows), "element") + ", but "
                                    + Messages.quote(schema().names().get(lists[other])) + " has "
                                    + list(other).length(goodRows)
                                    + ". Ungroup one at a time, or filter such rows out first."));
        }

        @Override
        protected void forget() {
            begin(Chunk.empty(chunk.schema()));
            rowsBefore = 0;
            dropped = 0;
        }
    }
}
