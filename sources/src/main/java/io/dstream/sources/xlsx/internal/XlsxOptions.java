package io.dstream.sources.xlsx.internal;

import io.dstream.Type;
import io.dstream.sources.internal.io.CopyOnWrite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user has said of a workbook. */
public final class XlsxOptions extends CopyOnWrite<XlsxOptions> {
    public final Path file;
    public @Nullable String sheet;

    /** Negative unless given, in which case no titles are looked for. */
    public int skip = -1;

    /** Negative unless given, in which case no total is looked for. */
    public int skipFooter = -1;

    public boolean hasHeader = true;
    public boolean keepEmptyRows;
    public boolean allText;
    public Map<String, Type> types = Map.of();
    public List<String> nullTexts = List.of();
    public List<Map.Entry<String, String>> columnNullTexts = List.of();

    public XlsxOptions(Path file) {
        this.file = file;
    }
}
