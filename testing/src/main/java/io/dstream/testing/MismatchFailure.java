package io.dstream.testing;

import io.dstream.internal.text.Messages;
import io.dstream.transforms.compare.Change;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualReport;
import java.util.ArrayList;
import java.util.List;
import org.opentest4j.AssertionFailedError;

/** Turns a report, with the actual table on its left, into a failure whose two values an IDE can show side by side. */
final class MismatchFailure {
    private MismatchFailure() {}

    /** The values hold only what differs, since the tables may be of any size, and equal in spite of how they print. */
    static AssertionFailedError of(EqualReport report, String explanation) {
        List<String> actual = new ArrayList<>(List.of(Messages.count(report.leftRows(), "row")));
        List<String> expected = new ArrayList<>(List.of(Messages.count(report.rightRows(), "row")));
        actual.addAll(report.schemaDifferences());
        if (report.changedBoundaries() > 0) {
            actual.add("Segments first differ at row " + report.firstChangedBoundary() + ".");
        }
        for (Difference example : report.examples()) {
            String place = example.row() > 0 ? "row " + example.row() : example.key();
            if (example.change() == Change.CHANGED) {
                place += ", column " + Messages.quote(example.column());
            }
            String label = place.isEmpty() ? "" : place + ": ";
            if (example.change() != Change.RIGHT_ONLY) {
                actual.add(label + example.left());
            }
            if (example.change() != Change.LEFT_ONLY) {
                expected.add(label + example.right());
            }
        }
        return new AssertionFailedError(
                report + "\n" + explanation, String.join("\n", expected), String.join("\n", actual));
    }
}
