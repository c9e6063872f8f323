package io.dstream.cli;

/** Ends parsing at {@code --help} or {@code --version}, wherever it stands and whatever else is missing. Its message is the answer. */
final class HelpRequest extends RuntimeException {
    private static final long serialVersionUID = 1;

    HelpRequest(String answer) {
        super(answer, null, false, false);
    }

    static boolean isAskedBy(String word) {
        return word.equals("--help") || word.equals("-h");
    }
}
