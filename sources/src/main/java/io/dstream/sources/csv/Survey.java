package io.dstream.sources.csv;

import io.dstream.Run;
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
record Survey(List<Evidence> evidence, long rows, boolean sawAll) {
    /**
     * Looks at the start of the files, or at all of them, and throws what is wrong with them if it sees fewer rows than
     * asked because of it.
     *
     * @param rowsWanted how many rows to see at least, or 0 for just the sample
     */
    static Survey take(Findings findings, BitSet surveyed, long rowsWanted, Run run) {
        CsvColumns columns = findings.columns;
        BitSet checked = findings.checked();
        checked.andNot(surveyed);
        int[] positions = surveyed.stream().toArray();
        List<Evidence> total = newEvidence(findings, positions);
        Supplier<Job> newJob = () -> new Job(findings, new MisfitPolicy(findings, checked), positions);
        BlockStream.Purpose purpose = rowsWanted == 0 ? BlockStream.Purpose.SAMPLE : BlockStream.Purpose.SURVEY;
        long rows = 0;
        try (BlockStream<Job> blocks = new BlockStream<>(columns, purpose, run, newJob)) {
            for (BlockStream<Job>.Slot slot = blocks.next(); slot != null; slot = blocks.next()) {
                Block block = slot.block;
                Outsider.Finder outsiders = new Outsider.Finder(block);
                for (int index = 0; index < positions.length; index++) {
                    total.get(index)
                            .add(slot.job.evidence.get(index), outsiders, columns.field(block.file, positions[index]));
                }
                if (purpose == BlockStream.Purpose.SAMPLE) {
                    findPairs(block, columns, positions, total);
                }
                rows += block.table.rows;
                if (rows >= rowsWanted) {
                    return new Survey(total, rows, blocks.isAtEnd() && block.fault() == null);
                }
                block.throwIfFaulty();
            }
        }
        return new Survey(total, rows, true);
    }

    private static void findPairs(Block block, CsvColumns columns, int[] positions, List<Evidence> total) {
        for (int index = 0; index < positions.length; index++) {
            Evidence.Family numbers = total.get(index).numbers;
            if (total.get(index).isAll(numbers) && !numbers.has(NumberSpellings.ONLY_OF_INTEGERS)) {
                byte mark = (byte) (numbers.has(NumberSpellings.POINT) ? '.' : ',');
                total.get(index).mergedPair =
                        TrailingZeros.findPair(block, columns.field(block.file, positions[index]), mark);
            }
        }
    }

    private static List<Evidence> newEvidence(Findings findings, int[] positions) {
        List<Evidence> evidence = new ArrayList<>();
        for (int column : positions) {
            evidence.add(new Evidence(findings.needsMeasuresOf(column)));
        }
        return evidence;
    }

    private static final class Job implements Consumer<Block> {
        final List<Evidence> evidence;

        private final CsvColumns columns;
        private final int[] positions;
        private final MisfitPolicy misfits;
        private final Classifier classifier;

        Job(Findings findings, MisfitPolicy misfits, int[] positions) {
            this.evidence = newEvidence(findings, positions);
            this.columns = findings.columns;
            this.positions = positions;
            this.misfits = misfits;
            this.classifier = new Classifier(columns.options);
        }

        @Override
        public void accept(Block block) {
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
