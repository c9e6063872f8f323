package io.dstream.sources.csv.internal.scan;

import io.dstream.Run;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvBlockFactory;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.infer.CellClassifier;
import io.dstream.sources.csv.internal.infer.Counterexample;
import io.dstream.sources.csv.internal.infer.TrailingZeros;
import io.dstream.sources.csv.internal.infer.TypeEvidence;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.internal.io.BlockReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A pass that gathers evidence of the types of some columns.
 *
 * @param evidence for each of the columns, in order
 * @param rows how many rows it saw
 * @param sawAll whether those are all
 */
record CsvSurvey(List<TypeEvidence> evidence, long rows, boolean sawAll) {
    /**
     * Looks at the start of the files, or at all of them, and throws what is wrong with them if it sees fewer rows than
     * asked because of it.
     *
     * @param rowsWanted how many rows to see at least, or 0 for just the sample
     */
    static CsvSurvey take(CsvFindings findings, BitSet surveyed, long rowsWanted, Run run) {
        CsvColumns columns = findings.columns;
        BitSet checked = findings.checked();
        checked.andNot(surveyed);
        int[] positions = surveyed.stream().toArray();
        List<TypeEvidence> total = newEvidence(findings, positions);
        Supplier<Job> newJob = () -> new Job(findings, new MisfitPolicy(findings, checked), positions);
        CsvBlockFactory.Purpose purpose =
                rowsWanted == 0 ? CsvBlockFactory.Purpose.SAMPLE : CsvBlockFactory.Purpose.SURVEY;
        long rows = 0;
        try (BlockReader<CsvBlock, Job> blocks = CsvBlockFactory.read(columns, purpose, run, newJob)) {
            for (Job job = blocks.next(); job != null; job = blocks.next()) {
                CsvBlock block = blocks.block();
                Counterexample.Finder counterexamples = new Counterexample.Finder(block);
                for (int index = 0; index < positions.length; index++) {
                    total.get(index)
                            .add(job.evidence.get(index), counterexamples, columns.field(block.file, positions[index]));
                }
                if (purpose == CsvBlockFactory.Purpose.SAMPLE) {
                    findPairs(block, columns, positions, total);
                }
                rows += block.table.rows;
                if (rows >= rowsWanted) {
                    return new CsvSurvey(total, rows, blocks.isAtEnd() && block.fault() == null);
                }
            }
        }
        return new CsvSurvey(total, rows, true);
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

    private static final class Job implements Consumer<CsvBlock> {
        final List<TypeEvidence> evidence;

        private final CsvColumns columns;
        private final int[] positions;
        private final MisfitPolicy misfits;
        private final CellClassifier classifier;

        Job(CsvFindings findings, MisfitPolicy misfits, int[] positions) {
            this.evidence = newEvidence(findings, positions);
            this.columns = findings.columns;
            this.positions = positions;
            this.misfits = misfits;
            this.classifier = new CellClassifier(columns.options);
        }

        @Override
        public void accept(CsvBlock block) {
            misfits.apply(block);
            for (int index = 0; index < positions.length; index++) {
                evidence.get(index).startBlock();
                int field = columns.field(block.file, positions[index]);
                if (field >= 0) {
                    classifier.observe(block, field, columns.specs.get(positions[index]), evidence.get(index));
                }
            }
        }
    }
}
