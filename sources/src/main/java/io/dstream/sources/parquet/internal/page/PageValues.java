package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.io.Utf8Validator;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** The values of a held page, in a form that many threads can pick from at once. */
sealed interface PageValues {
    /** Returns so many values from a first on, at least one, valid until the buffers are used again or the page is released. */
    Column read(int first, int count, HeldPageReader.Buffers buffers);

    /**
     * Does the same for chosen values.
     *
     * @param picks how far each value lies after the first. They never fall, but may repeat.
     */
    ColumnBuffer pick(int first, int[] picks, int count, HeldPageReader.Buffers buffers);

    /** Returns the most bytes that a value can have. */
    int longest();

    private static ColumnBuffer validated(ColumnBuffer values) {
        if (values.type().kind() == Type.Kind.STRING) {
            ParquetDecodingException.requireUtf8(
                    Utf8Validator.passesInPlace(values.column().asStrings()));
        }
        return values;
    }

    /** Plain values of one width, which are converted only when they are picked. */
    @SuppressWarnings("ArrayRecordComponent")
    record Fixed(byte[] bytes, int start, int longest) implements PageValues {
        static Fixed of(PageBytes page, int count, int width) {
            page.require((long) count * width);
            return new Fixed(page.bytes, page.position, width);
        }

        @Override
        public Column read(int first, int count, HeldPageReader.Buffers buffers) {
            return validated(buffers.converter.fromPlain(bytes, start + first * longest, count))
                    .column();
        }

        @Override
        public ColumnBuffer pick(int first, int[] picks, int count, HeldPageReader.Buffers buffers) {
            return validated(buffers.converter.fromPlain(bytes, start + first * longest, picks, count));
        }
    }

    /**
     * Plain values that each follow their length. Text is not copied.
     *
     * @param bounds where each length lies, and then where the last value ends
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Prefixed(byte[] bytes, int[] bounds, int longest) implements PageValues {
        static Prefixed of(PageBytes page, int count, PagePool pool) {
            page.require((long) count * Integer.BYTES);
            byte[] bytes = page.bytes;
            int[] bounds = pool.takeInts(count + 1);
            int position = page.position;
            int longest = 0;
            for (int index = 0; index < count; index++) {
                bounds[index] = position;
                int length = (int) Words.read(bytes, position);
                position += Integer.BYTES;
                PageBytes.requireInPage(length >= 0 && length <= page.limit - position);
                position += length;
                longest = Math.max(longest, length);
            }
            bounds[count] = position;
            return new Prefixed(bytes, bounds, longest);
        }

        @Override
        public Column read(int first, int count, HeldPageReader.Buffers buffers) {
            return pick(first, null, count, buffers).column();
        }

        @Override
        public ColumnBuffer pick(int first, int @Nullable [] picks, int count, HeldPageReader.Buffers buffers) {
            StringColumnBuffer ranges = buffers.converter.ranges;
            ranges.borrow(bytes, count);
            for (int index = 0; index < count; index++) {
                int value = first + (picks == null ? index : picks[index]);
                ranges.set(index, bounds[value] + Integer.BYTES, bounds[value + 1]);
            }
            return validated(buffers.converter.fromRanges());
        }
    }

    /** Indexes into a dictionary, which stay packed. It knows where to start for every so many of them. */
    final class Indexes implements PageValues {
        private static final int STEP = 1 << 9;

        /** Of fewer than one in so many indexes, each is unpacked alone. */
        private static final int SPARSE = 5;

        private final PageBytes page;
        private final HeldDictionary dictionary;
        private final int width;

        /** For each step, the position of the run that it starts in, and the number of that run's first index. */
        private final int[] runPositions;

        private final int[] runFirsts;

        Indexes(PageBytes page, int count, HeldDictionary dictionary) {
            this.page = page;
            this.dictionary = dictionary;
            width = page.readByte();
            runPositions = new int[(count - 1) / STEP + 1];
            runFirsts = new int[runPositions.length];
            RleDecoder runs = new RleDecoder(0);
            runs.start(page, width, dictionary.size - 1);
            for (int first = 0, step = 0; step < runPositions.length; ) {
                int position = page.position;
                int end = first + runs.skipRun(count - first);
                for (; (long) step * STEP < end; step++) {
                    runPositions[step] = position;
                    runFirsts[step] = first;
                }
                first = end;
            }
        }

        /** Returns an array that starts with the indexes of some values, which follow each other unless they are picked. */
        int[] unpack(int first, int @Nullable [] picks, int count, HeldPageReader.Buffers buffers) {
            int skipped = picks == null ? 0 : picks[0];
            int span = picks == null ? count : picks[count - 1] + 1 - skipped;
            RleDecoder runs = seek(first + skipped, buffers);
            int[] indexes = buffers.indexes(count);
            if (picks == null) {
                runs.read(indexes, count);
            } else if (count < span / SPARSE) {
                runs.pick(picks, count, indexes);
            } else {
                int[] all = buffers.unpicked(span);
                runs.read(all, span);
                keep(all, picks, count, indexes);
            }
            return indexes;
        }

        private RleDecoder seek(int first, HeldPageReader.Buffers buffers) {
            PageBytes view = buffers.view();
            RleDecoder runs = buffers.runs();
            view.pointAt(page, runPositions[first / STEP]);
            runs.start(view, width, dictionary.size - 1);
            for (int left = first - runFirsts[first / STEP]; left > 0; ) {
                left -= runs.skipRun(left);
            }
            return runs;
        }

        @Override
        public Column read(int first, int count, HeldPageReader.Buffers buffers) {
            return pick(first, null, count, buffers).column();
        }

        @Override
        public ColumnBuffer pick(int first, int @Nullable [] picks, int count, HeldPageReader.Buffers buffers) {
            int[] indexes = unpack(first, picks, count, buffers);
            Column entries = dictionary.values().column();
            if (buffers.picked instanceof StringColumnBuffer text) {
                text.lookUp((StringColumn) entries, indexes, count);
            } else {
                buffers.picked.gather(entries, indexes, count);
            }
            return buffers.picked;
        }

        private static void keep(int[] all, int[] picks, int count, int[] kept) {
            int skipped = picks[0];
            for (int index = 0; index < count; index++) {
                kept[index] = all[picks[index] - skipped];
            }
        }

        @Override
        public int longest() {
            return dictionary.values().longest();
        }
    }

    /** Values that were all decoded at once: those of a dictionary, and of the encodings that must be read in order. */
    record Decoded(ColumnBuffer buffer, Column column, int longest) implements PageValues {
        /** Bytes that become text, such as a UUID, take at most so many. */
        private static final int LONGEST_SPELLING = 36;

        static long weight(LeafStorage storage, int count, int pageLength) {
            long text = storage.keepsBytes() ? 0 : (long) count * LONGEST_SPELLING;
            return (long) count * Long.BYTES + (storage.type().isHeldAsBytes() ? pageLength + text : 0);
        }

        static Decoded of(PageDecoder decoder, PageReader page, int count, ScanMemory memory) {
            ColumnBuffer values = memory.pool.take(page.converter.storage.type(), count);
            int longest = decoder.readAll(count, page.data.remaining(), memory.pieceBytes, values);
            if (values.type().kind() == Type.Kind.STRING) {
                ParquetDecodingException.requireUtf8(Utf8Validator.passes((StringColumnBuffer) values));
            }
            return new Decoded(values, values.column(), longest);
        }

        @Override
        public Column read(int first, int count, HeldPageReader.Buffers buffers) {
            return column.slice(first, first + count);
        }

        @Override
        public ColumnBuffer pick(int first, int[] picks, int count, HeldPageReader.Buffers buffers) {
            buffers.picked.gather(column.slice(first, column.size()), picks, count);
            return buffers.picked;
        }
    }
}
