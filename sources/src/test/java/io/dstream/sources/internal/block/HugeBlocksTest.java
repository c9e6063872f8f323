package io.dstream.sources.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Whatever is read beside a huge record is dropped, so a file of them must not be read on all lanes. */
class HugeBlocksTest {
    private static final int RECORDS = 50;
    private static final int RECORD_LENGTH = 1000;

    private final InputSnapshot inputs =
            InputSnapshot.asTheyAre(List.of(Input.ofText("x".repeat(RECORDS * RECORD_LENGTH))));
    private final AtomicInteger guesses = new AtomicInteger();
    private int blocksDelivered;

    @Test
    void oneRangeIsReadForEach() {
        Driver.run(Settings.defaults().withThreads(16), run -> {
            new Survey(run).take();
            return 0;
        });

        assertThat(blocksDelivered).isEqualTo(RECORDS + 1);
        assertThat(guesses.get()).isLessThanOrEqualTo(blocksDelivered);
    }

    private static final class Block extends TextBlock {
        @Override
        protected boolean isOversized() {
            return length == RECORD_LENGTH;
        }

        @Override
        public void throwIfFaulty() {}
    }

    private final class Survey extends BlockSurvey<Block> {
        Survey(Run run) {
            super(new Format(run));
        }

        @Override
        protected boolean hasSeenEnough() {
            return false;
        }

        @Override
        protected BlockJob<Block> newJob() {
            return new BlockJob<>() {
                @Override
                public Chunk process(Block block) {
                    return SURVEYED;
                }

                @Override
                public void deliver(Block block) {
                    blocksDelivered++;
                }
            };
        }
    }

    /** Records of one length, each ten times that of a range. */
    private final class Format implements BlockFormat<Block> {
        private final Run run;

        Format(Run run) {
            this.run = run;
        }

        @Override
        public InputSnapshot inputs() {
            return inputs;
        }

        @Override
        public Run run() {
            return run;
        }

        @Override
        public int lanes() {
            return 16;
        }

        @Override
        public int blockSize() {
            return RECORD_LENGTH / 10;
        }

        @Override
        public Block newBlock() {
            return new Block();
        }

        @Override
        public long firstRecordAt(int input) {
            return 0;
        }

        @Override
        public InputStream open(int input) throws IOException {
            return inputs.list().get(input).open(run);
        }

        @Override
        public Cutter<Block> newCutter(int input, TextCursor text) {
            return new Cutter<>() {
                @Override
                public void fill(Block block, int size) throws IOException {
                    block.length = 0;
                    block.endsFile = text.readUpTo(RECORD_LENGTH, block);
                    text.cutAt(block.length, block);
                }

                @Override
                public boolean tryToFill(Block block, int size) {
                    guesses.incrementAndGet();
                    return false;
                }
            };
        }
    }
}
