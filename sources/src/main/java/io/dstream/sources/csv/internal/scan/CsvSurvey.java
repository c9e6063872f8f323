package io.dstream.sources.csv.internal.scan;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvBlockFactory;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.infer.CellClassifier;
import io.dstream.sources.csv.internal.infer.Counterexample;
import io.dstream.sources.csv.internal.infer.TrailingZeros;
import io.dstream.sources.csv.internal.infer.TypeEvidence;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockSurvey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A pass that gathers evidence of the types of some columns.
 *
 * @param evidence for each of the columns, in order
 * @param rows how many rows it saw
 * @param sawAll whether those are all
 * @param estimatedRows about how many rows there are
 */
record CsvSurvey(List<TypeEvidence> evidence, long rows, boolean sawAll, long estimatedRows) {
    /**
     * Looks at the start of the files, or at all of them, and throws what is wrong with them if it sees fewer rows than
     * asked because of it.
     *
     * @param rowsWanted how many rows to see at least, or 0 for just the sample
     */
    static CsvSurvey take(CsvFindings findings, BitSet surveyed, long rowsWanted, Run run) {
        Pass pass = new Pass(findings, surveyed, rowsWanted, run);
        pass.take();
        return new CsvSurvey(
                pass.total, pass.rows, pass.isAtEnd() && !pass.metFault, pass.estimateRows(pass.rows, pass.bytes));
    }

    private static void findPairs(CsvBlock block, CsvColumns columns, int[] positions, List<TypeEvidence> total) {
        for (int index = 0; index < positions.length; index++) {
            TypeEvidence.Family numbers = total.get(index).numbers;
            if (total.get(index).isAll(numbers) && !numbers.has(NumberSpellings.ONLY_OF_INTEGERS)) {
                byte mark = (byte) (numbers.has(NumberSpellings.POINT) ? '.' : ',');
                total.get(index).mergedPair =
                        TrailingZeros.findPair(block, columns.field(block.file, positions[index]), mark);
            }
        }
    }

    private static List<TypeEvidence> newEvidence(CsvFindings findings, int[] positions) {
        List<TypeEvidence> evidence = new ArrayList<>();
        for (int column : positions) {
            evidence.add(new TypeEvidence(findings.needsMeasuresOf(column)));
        }
        return evidence;
    }

    private static final class Pass extends BlockSurvey<CsvBlock> {
        final List<TypeEvidence> total;
        long rows;
        long bytes;
        boolean metFault;

        private final CsvFindings findings;
        private final CsvColumns columns;
        private final BitSet checked;
        private final int[] positions;
        private final long rowsWanted;

        Pass(CsvFindings findings, BitSet surveyed, long rowsWanted, Run run) {
            super(new CsvBlockFactory(
                    findings.columns,
                    rowsWanted == 0 ? CsvBlockFactory.Purpose.SAMPLE : CsvBlockFactory.Purpose.SURVEY,
                    run));
            this.findings = findings;
            this.columns = findings.columns;
            this.checked = findings.checked();
            checked.andNot(surveyed);
            this.positions = surveyed.stream().toArray();
            this.total = newEvidence(findings, positions);
            this.rowsWanted = rowsWanted;
        }

        @Override
        protected boolean hasSeenEnough() {
            return rows >= rowsWanted;
        }

        @Override
        protected BlockJob<CsvBlock> newJob() {
            return new Job();
        }

        private final class Job implements BlockJob<CsvBlock> {
            private final List<TypeEvidence> evidence = newEvidence(findings, positions);
            private final MisfitPolicy misfits = new MisfitPolicy(findings, checked);
            private final CellClassifier classifier = new CellClassifier(columns.options);

            @Override
            public Chunk process(CsvBlock block) {
                misfits.apply(block);
                for (int index = 0; index < positions.length; index++) {
                    evidence.get(index).startBlock();
                    int field = columns.field(block.file, positions[index]);
                    if (field >= 0) {
                        classifier.observe(block, field, columns.specs.get(positions[index]), evidence.get(index));
                    }
                }
                return SURVEYED;
            }

            @Override
            public void deliver(CsvBlock block) {
                Counterexample.Finder counterexamples = new Counterexample.Finder(block);
                for (int index = 0; index < positions.length; index++) {
                    total.get(index)
                            .add(evidence.get(index), counterexamples, columns.field(block.file, positions[index]));
                }
                if (rowsWanted == 0) {
                    findPairs(block, columns, positions, total);
                }
                rows += block.table.rows;
                bytes += block.length;
                metFault = block.fault() != null;
            }
        }
    }
}
