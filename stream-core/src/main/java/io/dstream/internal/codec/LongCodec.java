package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.util.Arrays;

/** A sequence of longs, packed as they are, as differences, or as runs. Every layout is made of these. */
final class LongCodec {
    private static final int VALUES = 0;
    private static final int DIFFERENCES = 1;
    private static final int RUNS = 2;

    /** From this mean length on, runs take about a bit a row at most, and are the fastest to read. */
    private static final int LONG_RUN = 16;

    private final PackedLongs packed = new PackedLongs();
    private final ScratchBuffer runValues = new ScratchBuffer();
    private final ScratchBuffer runLengths = new ScratchBuffer();

    /** Writes values, and leaves their array changed. */
    void write(long[] values, int count, Output out) {
        int runs = 1;
        for (int index = 1; index < count && runs <= count / LONG_RUN; index++) {
            runs += values[index] == values[index - 1] ? 0 : 1;
        }
        if (runs > 1 && runs <= count / LONG_RUN) {
            writeRuns(values, count, runs, out);
        } else {
            writeEach(values, count, out);
        }
    }

    private void writeRuns(long[] values, int count, int runs, Output out) {
        long[] lengths = runLengths.longs(runs);
        int start = 0;
        for (int run = 0; run < runs; run++) {
            int end = start + 1;
            while (end < count && values[end] == values[start]) {
                end++;
            }
            values[run] = values[start];
            lengths[run] = (long) end - start;
            start = end;
        }
        out.writeByte(RUNS);
        out.writeVarInt(runs, true);
        writeEach(values, runs, out);
        writeEach(lengths, runs, out);
    }

    private static void writeEach(long[] values, int count, Output out) {
        long min = count == 0 ? 0 : values[0];
        long max = min;
        for (int index = 1; index < count; index++) {
            min = Math.min(min, values[index]);
            max = Math.max(max, values[index]);
        }
        int width = PackedLongs.width(min, max);
        long minDifference = count < 2 ? 0 : values[1] - values[0];
        long maxDifference = minDifference;
        for (int index = 2; index < count && PackedLongs.width(minDifference, maxDifference) < width; index++) {
            minDifference = Math.min(minDifference, values[index] - values[index - 1]);
            maxDifference = Math.max(maxDifference, values[index] - values[index - 1]);
        }
        if (width <= PackedLongs.width(minDifference, maxDifference)) {
            out.writeByte(VALUES);
            PackedLongs.write(values, count, min, max, out);
            return;
        }
        out.writeByte(DIFFERENCES);
        out.writeVarLong(values[0] - minDifference, false);
        for (int index = count - 1; index > 0; index--) {
            values[index] -= values[index - 1];
        }
        values[0] = minDifference;
        PackedLongs.write(values, count, minDifference, maxDifference, out);
    }

    void read(Input in, long[] values, int count) {
        int encoding = in.readByte();
        if (encoding == RUNS) {
            readRuns(in, values, count);
        } else {
            readEach(encoding, in, values, count);
        }
    }

    private void readRuns(Input in, long[] values, int count) {
        int runs = CorruptDataException.readCount(in, count);
        long[] repeated = runValues.longs(runs);
        long[] lengths = runLengths.longs(runs);
        readEach(in.readByte(), in, repeated, runs);
        readEach(in.readByte(), in, lengths, runs);
        int start = 0;
        for (int run = 0; run < runs; run++) {
            CorruptDataException.unless(lengths[run] > 0 && lengths[run] <= count - start, "a run is out of range");
            Arrays.fill(values, start, start + (int) lengths[run], repeated[run]);
            start += (int) lengths[run];
        }
        CorruptDataException.unless(start == count, "the runs end early");
    }

    private void readEach(int encoding, Input in, long[] values, int count) {
        if (encoding == VALUES) {
            packed.read(in, values, count);
        } else {
            CorruptDataException.unless(encoding == DIFFERENCES, "an encoding is unknown");
            long start = in.readVarLong(false);
            packed.read(in, values, count);
            addUp(start, values, count);
        }
    }

    private static void addUp(long start, long[] values, int count) {
        long sum = start;
        for (int index = 0; index < count; index++) {
            sum += values[index];
            values[index] = sum;
        }
    }
}
