package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.util.Deque;
import java.util.List;

final class CompareCommand extends FinalCommand {
    private final Argument tolerance = syntax.option("--tolerance", "X", "How far apart floats may be (0).");
    private final Argument relativeTolerance =
            syntax.option("--relative-tolerance", "X", "The same, as a share of the larger magnitude (0).");
    private final Argument strictTypes = syntax.flag("--strict-types", "Columns must have the same types and order.");
    private final Argument segments = syntax.flag("--segments", "Segments must start at the same rows.");
    private final SecondTable right = new SecondTable(syntax);

    CompareCommand() {
        super(
                "compare",
                "Reports how the table differs from another, row by row.",
                "read old.csv then compare [ read new.csv then rename id=trip ] --tolerance 0.01");
    }

    @Override
    void moveNext(Deque<String> words, List<String> taken) {
        right.moveNext(words, taken);
    }

    @Override
    int run(Pipeline input, Context context) {
        EqualOptions options = EqualOptions.defaults()
                .withTolerance(tolerance.asDouble(0))
                .withRelativeTolerance(relativeTolerance.asDouble(0))
                .withStrictTypes(strictTypes.isGiven())
                .withSegments(segments.isGiven());
        EqualReport report = EqualReport.of(input, right.pipeline(context), options);
        context.console().print(report.toString());
        return report.equal() ? Main.DONE : Main.DIFFERENT;
    }

    @Override
    String explain(Context context) {
        return "compare with\n" + right.pipeline(context).explain().indent(2);
    }
}
