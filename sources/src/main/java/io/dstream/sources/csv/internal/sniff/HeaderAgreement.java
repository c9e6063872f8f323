package io.dstream.sources.csv.internal.sniff;

import io.dstream.Run;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.block.CsvFile.Assumption;
import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.csv.internal.split.CsvOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lets the files of one table settle each other's doubts about whether they have a header. */
final class HeaderAgreement {
    private HeaderAgreement() {}

    /** A line that heads one file heads any other, and a doubtful header among files without one is a row. */
    static List<CsvFile> of(List<CsvFile> files, CsvOptions options, Run run) {
        Set<String> headers = new HashSet<>();
        Set<String> firstRows = new HashSet<>();
        Set<Integer> bareWidths = new HashSet<>();
        for (CsvFile file : files) {
            (file.hasHeader() ? headers : firstRows).add(file.topLine());
            if (!file.hasHeader()) {
                bareWidths.add(file.width());
            }
        }
        if (headers.isEmpty() || firstRows.isEmpty()) {
            return files;
        }
        List<CsvFile> agreed = new ArrayList<>();
        for (CsvFile file : files) {
            boolean isDoubtful = file.assumptions().containsKey(Assumption.DOUBTFUL_HEADER);
            boolean isHeader = headers.contains(file.topLine())
                    && (firstRows.contains(file.topLine()) || !isDoubtful || !bareWidths.contains(file.width()));
            CsvOptions settled = options.copy();
            settled.header = isHeader ? Header.PRESENT : Header.ABSENT;
            agreed.add(
                    isHeader == file.hasHeader()
                            ? file
                            : CsvSniffer.read(file.input(), settled, run).orElse(file));
        }
        return agreed;
    }
}
