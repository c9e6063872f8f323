package io.dstream.sources.csv.internal.sniff;

import io.dstream.Run;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plain layout of one file, which its siblings take without a search if they start with the same header and then a like row.
 * For small files that search costs more than their rows. Any thread may use it.
 */
final class SiblingLayout {
    private static final int ROOM_FOR_ANY_ROW = 1 << 11;
    private static final int ROW_BYTES_PER_HEADER_BYTE = 4;

    private final CsvFile model;
    private final CsvOptions options;
    private final Run run;
    private final byte[] header;
    private final DialectPreview.Row firstRow;

    private SiblingLayout(CsvFile model, byte[] header, DialectPreview.Row firstRow, CsvOptions options, Run run) {
        this.model = model;
        this.header = header;
        this.firstRow = firstRow;
        this.options = options;
        this.run = run;
    }

    /** Returns null unless the file has a header of words on its first line, beyond all doubt, and values right below it. */
    static @Nullable SiblingLayout of(CsvFile model, CsvOptions options, Run run) {
        if (!model.assumptions().isEmpty()
                || !model.encoding().equals(StandardCharsets.UTF_8)
                || model.width() < 2
                || model.dataLine() != 2
                || !model.headerText().endsWith("\n")
                || model.dataOffset() != model.headerText().getBytes(StandardCharsets.UTF_8).length) {
            return null;
        }
        int headerEnd = model.markLength() + (int) model.dataOffset();
        byte[] start = startOf(model.input(), headerEnd, run);
        List<DialectPreview.Row> names = lineAt(start, model.markLength(), model, options);
        List<DialectPreview.Row> row = lineAt(start, headerEnd, model, options);
        return names.size() == 1
                        && row.size() == 1
                        && names.get(0).countValues() == 0
                        && row.get(0).hasValuesLike(row.get(0))
                ? new SiblingLayout(model, Arrays.copyOf(start, headerEnd), row.get(0), options, run)
                : null;
    }

    /** Returns null unless the input has this layout. */
    @Nullable
    CsvFile describe(Input input) {
        Object version = InputSnapshot.version(input);
        byte[] start = startOf(input, header.length, run);
        if (start.length <= header.length || !Arrays.equals(start, 0, header.length, header, 0, header.length)) {
            return null;
        }
        List<DialectPreview.Row> row = lineAt(start, header.length, model, options);
        return row.size() == 1 && row.get(0).hasValuesLike(firstRow) ? model.asLayoutOf(input, version) : null;
    }

    private static byte[] startOf(Input input, int headerEnd, Run run) {
        try (InputStream text = input.open(run)) {
            return text.readNBytes(ROOM_FOR_ANY_ROW + (1 + ROW_BYTES_PER_HEADER_BYTE) * headerEnd);
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(input, failure);
        }
    }

    /** Returns the row on the line that starts at a position, or nothing if it has none or does not end in these bytes. */
    private static List<DialectPreview.Row> lineAt(byte[] bytes, int start, CsvFile model, CsvOptions options) {
        int end = start < bytes.length ? LineBreaks.endOf(bytes, start, bytes.length) : bytes.length;
        if (end == bytes.length) {
            return List.of();
        }
        byte[] line = new byte[end + 1 - start + Words.COPY_ROOM];
        System.arraycopy(bytes, start, line, 0, end + 1 - start);
        return new DialectPreview(line, end + 1 - start, /* isWholeFile= */ true, model.dialect(), options).rows;
    }
}
