package io.dstream.cli;

import io.dstream.DstreamException.Kind;
import io.dstream.PlanException;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.files.TeeCommand;
import io.dstream.cli.files.WriteCommand;
import io.dstream.cli.models.CoxCommand;
import io.dstream.cli.models.DatePartsCommand;
import io.dstream.cli.models.DesignCommand;
import io.dstream.cli.models.DocCommand;
import io.dstream.cli.models.EncodeCommand;
import io.dstream.cli.models.GlmCommand;
import io.dstream.cli.models.IncidenceCommand;
import io.dstream.cli.models.LogRankCommand;
import io.dstream.cli.models.PairsCommand;
import io.dstream.cli.models.PcaCommand;
import io.dstream.cli.models.PlotCommand;
import io.dstream.cli.models.PolyCommand;
import io.dstream.cli.models.PredictCommand;
import io.dstream.cli.models.SirCommand;
import io.dstream.cli.models.SurvivalCommand;
import io.dstream.cli.rows.CenterCommand;
import io.dstream.cli.rows.ConvertCommand;
import io.dstream.cli.rows.CountCommand;
import io.dstream.cli.rows.DescribeCommand;
import io.dstream.cli.rows.DiffChunkCommand;
import io.dstream.cli.rows.DropCommand;
import io.dstream.cli.rows.DropNACommand;
import io.dstream.cli.rows.FilterCommand;
import io.dstream.cli.rows.HeadCommand;
import io.dstream.cli.rows.LagChunkCommand;
import io.dstream.cli.rows.LinApplyCommand;
import io.dstream.cli.rows.MutateCommand;
import io.dstream.cli.rows.RenameCommand;
import io.dstream.cli.rows.SchemaCommand;
import io.dstream.cli.rows.SegmentCommand;
import io.dstream.cli.rows.SelectCommand;
import io.dstream.cli.rows.SizeChunkCommand;
import io.dstream.cli.rows.TailCommand;
import io.dstream.cli.rows.UnsegmentCommand;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.tables.AggregateCommand;
import io.dstream.cli.tables.AsOfJoinCommand;
import io.dstream.cli.tables.AssertCommand;
import io.dstream.cli.tables.ByCommand;
import io.dstream.cli.tables.CompareCommand;
import io.dstream.cli.tables.DistinctCommand;
import io.dstream.cli.tables.DropSparseCommand;
import io.dstream.cli.tables.DuplicatesCommand;
import io.dstream.cli.tables.FillNACommand;
import io.dstream.cli.tables.FlattenCommand;
import io.dstream.cli.tables.GlueCommand;
import io.dstream.cli.tables.JoinCommand;
import io.dstream.cli.tables.PivotCommand;
import io.dstream.cli.tables.ResampleCommand;
import io.dstream.cli.tables.SampleCommand;
import io.dstream.cli.tables.SortCommand;
import io.dstream.cli.tables.SplitCommand;
import io.dstream.cli.tables.StackCommand;
import io.dstream.cli.tables.UngroupCommand;
import io.dstream.cli.tables.UnpivotCommand;
import io.dstream.cli.tables.WindowCommand;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalogue of steps. A step's class is loaded only when it is named. */
public final class CommandCatalog {
    /** Steps that the help lists under one title. */
    record Topic(String title, List<String> steps) {}

    private final String wanted;
    private final List<Topic> passed = new ArrayList<>();

    private CommandCatalog(String wanted) {
        this.wanted = wanted;
    }

    /**
     * Goes through the steps, in the order of the help, up to the one that is wanted. A new step needs just its line here.
     * A map of constructors would load every class at each start.
     */
    private @Nullable Command search() {
        topic("Reading, looking and writing");
        if (step("read")) return new ReadCommand();
        if (step("head")) return new HeadCommand();
        if (step("tail")) return new TailCommand();
        if (step("count")) return new CountCommand();
        if (step("schema")) return new SchemaCommand();
        if (step("describe")) return new DescribeCommand();
        if (step("plot")) return new PlotCommand();
        if (step("compare")) return new CompareCommand();
        if (step("assert")) return new AssertCommand();
        if (step("tee")) return new TeeCommand();
        if (step("write")) return new WriteCommand();

        topic("Rows and columns");
        if (step("select")) return new SelectCommand();
        if (step("drop")) return new DropCommand();
        if (step("rename")) return new RenameCommand();
        if (step("filter")) return new FilterCommand();
        if (step("mutate")) return new MutateCommand();
        if (step("convert")) return new ConvertCommand();
        if (step("drop-na")) return new DropNACommand();

        topic("Sorting, grouping and joining");
        if (step("sort")) return new SortCommand();
        if (step("aggregate")) return new AggregateCommand();
        if (step("distinct")) return new DistinctCommand();
        if (step("duplicates")) return new DuplicatesCommand();
        if (step("join")) return new JoinCommand();
        if (step("stack")) return new StackCommand();
        if (step("glue")) return new GlueCommand();

        topic("Segments");
        if (step("segment")) return new SegmentCommand();
        if (step("size-chunk")) return new SizeChunkCommand();
        if (step("unsegment")) return new UnsegmentCommand();
        if (step("diff-chunk")) return new DiffChunkCommand();
        if (step("lag-chunk")) return new LagChunkCommand();

        topic("Windows");
        if (step("window")) return new WindowCommand();
        if (step("fill-na")) return new FillNACommand();
        if (step("asof-join")) return new AsOfJoinCommand();

        topic("Reshaping and sampling");
        if (step("resample")) return new ResampleCommand();
        if (step("pivot")) return new PivotCommand();
        if (step("unpivot")) return new UnpivotCommand();
        if (step("sample")) return new SampleCommand();
        if (step("split")) return new SplitCommand();
        if (step("drop-sparse")) return new DropSparseCommand();

        topic("Lists");
        if (step("by")) return new ByCommand();
        if (step("ungroup")) return new UngroupCommand();
        if (step("flatten")) return new FlattenCommand();

        topic("Features");
        if (step("center")) return new CenterCommand();
        if (step("lin-apply")) return new LinApplyCommand();
        if (step("encode")) return new EncodeCommand();
        if (step("pairs")) return new PairsCommand();
        if (step("poly")) return new PolyCommand();
        if (step("date-parts")) return new DatePartsCommand();

        topic("Models");
        if (step("design")) return new DesignCommand();
        if (step("glm")) return new GlmCommand();
        if (step("cox")) return new CoxCommand();
        if (step("predict")) return new PredictCommand();
        if (step("pca")) return new PcaCommand();
        if (step("sir")) return new SirCommand();
        if (step("doc")) return new DocCommand();
        if (step("survival")) return new SurvivalCommand();
        if (step("logrank")) return new LogRankCommand();
        if (step("incidence")) return new IncidenceCommand();

        return null;
    }

    private void topic(String title) {
        passed.add(new Topic(title, new ArrayList<>()));
    }

    /** Lists a step under the latest topic, and tells whether it is the one that is wanted. */
    private boolean step(String name) {
        passed.get(passed.size() - 1).steps().add(name);
        return name.equals(wanted);
    }

    static List<Topic> topics() {
        CommandCatalog all = new CommandCatalog("");
        all.search();
        return all.passed;
    }

    public static List<String> names() {
        return topics().stream().flatMap(topic -> topic.steps().stream()).toList();
    }

    /** Returns a new step, whose name may be in any letter case, with underscores, or the one that SQL has. */
    public static Command named(String word) {
        Command command = find(word);
        if (command == null) {
            String advice = Synonyms.insteadOfStep(QuotedNames.dashed(word));
            throw new PlanException(
                    advice.isEmpty()
                            ? Diagnostic.of(Messages.unknown("step", word, names()), "\nSee: dstream help")
                            : Diagnostic.of("No step " + Messages.quote(word) + ". " + advice)
                                    .as(Kind.UNKNOWN_NAME)
                                    .about(word));
        }
        return command;
    }

    static @Nullable Command find(String word) {
        String name = QuotedNames.dashed(word);
        return switch (name) {
            case "where" -> find("filter");
            case "limit" -> find("head");
            case "order-by" -> find("sort");
            default -> new CommandCatalog(name).search();
        };
    }
}
