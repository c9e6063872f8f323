package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class ReadCommand extends Command {
    private final Argument files = syntax.operands(
            "FILE", "1..*", "Files, globs, a folder or a jdbc: URL; - is stdin (compressed: --format csv.gz).");
    private final ReadOptions options = new ReadOptions(syntax);

    ReadCommand() {
        super(
                "read",
                "Reads files as one table, a folder of partitions, or a query.",
                "read 'trips-*.csv' --type gear=uint8 --null speed=-1");
    }

    Pipeline pipeline(Context context) {
        return options.read(files.texts(), context);
    }
}
