package io.dstream.sources.xlsx.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.exec.FileVersion;
import org.jspecify.annotations.Nullable;

/** A sheet within one run. The cells that were parsed to find its types go on to its first scan. */
public final class SheetReading {
    public final SheetLayout layout;

    private final XlsxOptions options;
    private @Nullable CellStore unscanned;

    /** Takes what an earlier run found, which holds unless the file has changed. */
    public SheetReading(XlsxOptions options, @Nullable SheetLayout earlier, Run run) {
        this.options = options;
        FileVersion version = FileVersion.ofInput(options.file);
        if (earlier != null && earlier.version().equals(version)) {
            layout = earlier;
        } else {
            unscanned = parse(version, run);
            layout = SheetSurvey.of(unscanned, options, version);
        }
    }

    private CellStore parse(FileVersion version, Run run) {
        CellStore cells = SheetParser.parse(options, run);
        version.requireCurrent();
        return cells;
    }

    public synchronized Dstream scan(Request request) {
        CellStore cells = unscanned == null ? parse(layout.version(), request.run()) : unscanned;
        unscanned = null;
        return new SheetScan(layout, cells, request);
    }
}
