package io.dstream.internal.sort;

import io.dstream.internal.exec.Progress;
import io.dstream.internal.spill.RowLayout;
import io.dstream.internal.spill.RowPageDecoder;
import java.util.List;

/**
 * All rows of a sort, ready for its last merge.
 *
 * @param bufferBytes the buffer with which to read each run that is in a file
 */
record SortedRows(RowLayout layout, List<SortedRun> runs, MergeSizes sizes, int bufferBytes, Progress.Rows unread) {
    RowPageDecoder newDecoder() {
        return new RowPageDecoder(layout);
    }
}
