package io.dstream.transforms.check;

import io.dstream.DataException;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.util.List;

/** Some rows fail the checks of {@code Pipeline.assertThat}. The command exits with status 1 for it. */
public final class CheckFailedException extends DataException {
    private static final long serialVersionUID = 1;

    /**
     * A check that some rows fail.
     *
     * @param check its words, such as {@code qty >= 0}
     * @param rows how many rows fail it
     * @param examples the first few of those, each with its number and the values that the check reads
     */
    public record Failure(String check, long rows, List<String> examples) implements Serializable {
        /** Copies the examples. */
        public Failure {
            examples = List.copyOf(examples);
        }
    }

    private final Failure[] failures;

    /** Creates the failure of some checks, in a table of so many rows. */
    public CheckFailedException(List<Failure> failures, long rows) {
        super(describe(failures, rows));
        this.failures = failures.toArray(new Failure[0]);
    }

    /** Returns the checks that failed: the conditions, the unique keys, and then the keys that another table lacks. */
    public List<Failure> failures() {
        return List.of(failures);
    }

    private static String describe(List<Failure> failures, long rows) {
        StringBuilder text = new StringBuilder(Messages.count(failures.size(), "check") + " failed.");
        for (Failure failure : failures) {
            text.append("\n" + Messages.visible(failure.check()) + ": fails in " + failure.rows() + " of "
                    + Messages.count(rows, "row"));
            failure.examples().forEach(example -> text.append("\n  ").append(example));
        }
        return text.toString();
    }
}
