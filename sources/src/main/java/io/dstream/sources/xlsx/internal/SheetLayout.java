package io.dstream.sources.xlsx.internal;

import io.dstream.Schema;
import io.dstream.internal.exec.FileVersion;
import io.dstream.spi.Diagnostic;
import java.util.List;

/**
 * Where the table lies in one version of a sheet, and its columns.
 *
 * @param above the row of the sheet above its first
 * @param rows how many rows it has
 */
public record SheetLayout(
        FileVersion version,
        Schema schema,
        List<SheetColumn> columns,
        int above,
        long rows,
        boolean keepsEmptyRows,
        List<Diagnostic> notices) {}
