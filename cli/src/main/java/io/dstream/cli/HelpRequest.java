package io.dstream.cli;

/** Ends parsing at {@code --help} or {@code --version}, wherever it stands and whatever else is missing. */
final class HelpRequest extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String answer;

    HelpRequest(String answer) {
        super(null, null, false, false);
        this.answer = answer;
    }

    static boolean isAskedBy(String word) {
        return word.equals("--help") || word.equals("-h");
    }

    String answer() {
        return answer;
    }
}
