package io.dstream.sources.xlsx.internal;

import io.dstream.Source;
import io.dstream.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user has said of a workbook. Only a fresh copy is changed, so it is in effect immutable. */
public final class XlsxOptions implements Cloneable {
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
    public Set<String> nullTexts = Set.of();
    public List<Map.Entry<String, String>> columnNullTexts = List.of();
    public int chunkSize = Source.DEFAULT_CHUNK_SIZE;

    public XlsxOptions(Path file) {
        this.file = file;
    }

    public XlsxOptions copy() {
        try {
            XlsxOptions copy = (XlsxOptions) super.clone();
            copy.types = new LinkedHashMap<>(types);
            copy.nullTexts = new HashSet<>(nullTexts);
            copy.columnNullTexts = new ArrayList<>(columnNullTexts);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
