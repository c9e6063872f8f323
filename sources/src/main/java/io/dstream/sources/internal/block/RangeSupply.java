package io.dstream.sources.internal.block;

import io.dstream.ResourceException;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads plain files in ranges of equal size, side by side. The block of a range has the records that end in it.
 *
 * <p>So a block starts where the one before was cut. A worker guesses that place by cutting the last bytes of the range before,
 * and then reads and cuts its own block. The turn only compares the guess with the true place, and reads the block again if they
 * differ. Which records a block has thus never depends on a guess.
 */
final class RangeSupply<B extends TextBlock> implements BlockSupply<B> {
    private static final int FIRST_LOOK_BACK = 1 << 11;
    private static final int GROWTH_OF_LOOK_BACK = 8;
    private static final long NO_GUESS = -1;

    private final BlockFormat<B> format;
    private final InputSnapshot inputs;

    /** For each input, the position of its first record. */
    private final long[] starts;

    // The next range to be claimed, and the size of its input.
    private int claimedInput;
    private long claimedUpTo;
    private long claimedSize;

    // Where the next block starts, which only the turn moves.
    private int input;
    private long position;
    private long bytesOfEarlierInputs;

    private RangeSupply(BlockFormat<B> format, long[] starts) {
        this.format = format;
        this.inputs = format.inputs();
        this.starts = starts;
        this.position = starts[0];
        forgetClaims();
    }

    /** Returns null unless all the inputs can be read in ranges. */
    static <B extends TextBlock> @Nullable RangeSupply<B> ifPossible(BlockFormat<B> format) {
        long[] starts = new long[format.inputs().list().size()];
        for (int index = 0; index < starts.length; index++) {
            Input input = format.inputs().list().get(index);
            try {
                starts[index] = input.canSeek() ? format.firstRecordAt(index) : BlockFormat.ONLY_IN_ORDER;
            } catch (IOException reportedInItsTurn) {
                return null;
            }
            if (starts[index] == BlockFormat.ONLY_IN_ORDER) {
                return null;
            }
        }
        return new RangeSupply<>(format, starts);
    }

    @Override
    public Claim<B> claim() {
        if (isUndecided()) {
            // A file went on beyond the size that it was said to have.
            forgetClaims();
        }
        // A small file gets a small block.
        long size = claimedUpTo < claimedSize
                ? Math.min(claimedSize + 1 - claimedUpTo, format.blockSize())
                : format.blockSize();
        Range range = new Range(claimedInput, claimedUpTo, claimedUpTo + size);
        // The last range of an input reaches beyond it, and so finds its end.
        if (range.to <= claimedSize) {
            claimedUpTo = range.to;
        } else {
            claimFrom(claimedInput + 1, 0);
        }
        return range;
    }

    private void claimFrom(int index, long from) {
        claimedInput = index;
        if (index < starts.length) {
            claimedUpTo = Math.max(from, starts[index]);
            claimedSize = inputs.list().get(index).seekableSize();
        }
    }

    @Override
    public boolean isUndecided() {
        return claimedInput == starts.length;
    }

    @Override
    public void forgetClaims() {
        claimFrom(input, position);
    }

    @Override
    public boolean isUsedUp() {
        return input == starts.length;
    }

    @Override
    public long bytesTaken() {
        return bytesOfEarlierInputs + position;
    }

    /** A claim, and the place from which it is reading. */
    private final class Range implements Claim<B>, TextCursor {
        private final int index;
        private final long from;
        private final long to;
        private long guess = NO_GUESS;
        private long place;

        Range(int index, long from, long to) {
            this.index = index;
            this.from = from;
            this.to = to;
        }

        @Override
        public void prepare(B block) {
            try {
                long start = from == starts[index] ? from : guessStart(block);
                guess = start != NO_GUESS && tryToFill(block, start, to) ? start : NO_GUESS;
            } catch (IOException failure) {
                throw unreadable(failure);
            }
            inputs.requireUnchanged(index);
        }

        private long guessStart(B block) throws IOException {
            long earliest = Math.max(starts[index], from - format.blockSize());
            long start = from;
            for (long lookBack = FIRST_LOOK_BACK; start > earliest; lookBack *= GROWTH_OF_LOOK_BACK) {
                start = Math.max(earliest, from - lookBack);
                if (tryToFill(block, start, from)) {
                    return place;
                }
            }
            return NO_GUESS;
        }

        private boolean tryToFill(B block, long start, long end) throws IOException {
            place = start;
            return format.newCutter(index, this).tryToFill(block, (int) (end - start));
        }

        @Override
        public boolean take(B block) {
            // A long record may have taken the whole range.
            if (index != input || to <= position) {
                return false;
            }
            if (guess != position) {
                readAgain(block);
            }
            position = place;
            if (block.endsFile) {
                bytesOfEarlierInputs += position;
                position = ++input < starts.length ? starts[input] : 0;
            }
            return true;
        }

        private void readAgain(B block) {
            place = position;
            try {
                format.newCutter(index, this).fill(block, (int) (to - position));
            } catch (IOException failure) {
                throw unreadable(failure);
            }
            inputs.requireUnchanged(index);
        }

        private ResourceException unreadable(IOException failure) {
            inputs.requireUnchanged(index);
            return InputSnapshot.unreadable(inputs.list().get(index), failure);
        }

        @Override
        public boolean isAtStart() {
            return place == starts[index];
        }

        @Override
        public boolean readUpTo(int size, TextBlock block) throws IOException {
            block.reserve(size);
            block.length += inputs.list().get(index).read(place + block.length, block.bytes, block.length, size);
            return block.length < size;
        }

        @Override
        public void cutAt(int cut, TextBlock block) {
            block.length = cut;
            place += cut;
        }
    }
}
