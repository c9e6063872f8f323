package io.dstream.stats.encode;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.NameOrder;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.EncodeStage;
import io.dstream.stats.internal.encode.EncodeStep;
import io.dstream.stats.internal.encode.EncodingRule.Fitted;
import io.dstream.stats.internal.encode.fit.EncoderSpec;
import io.dstream.stats.internal.encode.fit.LevelEncoderFitter;
import io.dstream.stats.internal.encode.fit.NumberEncoderFitter;
import io.dstream.stats.internal.encode.fit.TrainingRows;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Which columns to encode and how. Immutable.
 *
 * <pre>{@code
 * Encoding.Fit fit = Encoding.of("shop", Encoder.targetMean()).and("city", Encoder.oneHot(50)).target("fraud").fit(past);
 * Pipeline training = fit.trainingRows();
 * Pipeline fresh = today.then(fit.encoders());
 * }</pre>
 */
public final class Encoding {
    private static final int FOLDS = 5;
    private static final int MAX_FOLDS = 100;

    private final Map<String, Encoder> columns;
    private final @Nullable String target;
    private final int folds;

    /**
     * What fitting gives.
     *
     * @param encoders the step for new rows
     * @param trainingRows the rows that were fitted, encoded so that no row's own target plays a part in its values; after a {@code split}, also the other rows, encoded as new ones
     */
    public record Fit(Encoders encoders, Pipeline trainingRows) {}

    private Encoding(Map<String, Encoder> columns, @Nullable String target, int folds) {
        this.columns = columns;
        this.target = target;
        this.folds = folds;
    }

    /** Starts with one column. */
    public static Encoding of(String column, Encoder encoder) {
        return of(Map.of(column, encoder));
    }

    /** Starts with an encoder for each of some columns. */
    public static Encoding of(Map<String, Encoder> columns) {
        return new Encoding(NameOrder.copyOf(columns), null, FOLDS);
    }

    /** Adds another column. */
    public Encoding and(String column, Encoder encoder) {
        Map<String, Encoder> more = new LinkedHashMap<>(columns);
        if (more.put(column, encoder) != null) {
            throw EncodeStage.encodedTwice(column);
        }
        return new Encoding(more, target, folds);
    }

    /** Names the column of numbers or bools that the target mean and the weight of evidence learn from. */
    public Encoding target(String column) {
        return new Encoding(columns, column, folds);
    }

    /** Divides the training rows into other than 5 folds. Each is encoded by the targets of the others. */
    public Encoding folds(int count) {
        if (count < 2 || count > MAX_FOLDS) {
            throw new PlanException("There must be from 2 to " + MAX_FOLDS + " folds, not " + count + ".");
        }
        return new Encoding(columns, target, count);
    }

    /** Reads the training rows now: once to count levels, and once for means, medians and deviations, as needed. After a {@code split}, it learns from the training part alone. */
    public Fit fit(Source training) {
        Map<String, EncoderSpec> ofLevels = new LinkedHashMap<>();
        Map<String, EncoderSpec> ofNumbers = new LinkedHashMap<>();
        columns.forEach((column, encoder) -> {
            if (encoder.spec.kind().usesTarget() && target == null) {
                throw new PlanException(Diagnostic.of(
                                "The encoder of " + Messages.quote(column)
                                        + " learns from a target. Name that column, as in ",
                                Remedy.of("target").with("COL"),
                                ".")
                        .inColumn(column));
            }
            (encoder.spec.kind().countsLevels() ? ofLevels : ofNumbers).put(column, encoder.spec);
        });
        FilesRead files = new FilesRead();
        Pipeline rows = Pipeline.from(
                new TrainingRows(Pipeline.from(training).with(withoutRepeatedNotices(training.settings())), files));
        TrainingPart part = TrainingPart.of(
                rows,
                () -> files.during(() -> Driver.run(rows.settings(), run -> {
                    run.expectResets();
                    return rows.draftSchema(run);
                })));
        Pipeline learnt = part == null ? rows : rows.then(part.filter());
        Map<String, Fitted> fitted = new HashMap<>();
        if (!ofLevels.isEmpty()) {
            fitted.putAll(files.during(() -> LevelEncoderFitter.fit(learnt, ofLevels, target, folds)));
        }
        if (!ofNumbers.isEmpty()) {
            fitted.putAll(files.during(() -> NumberEncoderFitter.fit(learnt, ofNumbers)));
        }
        files.requireCurrent();
        List<Fitted> inOrder = columns.keySet().stream().map(fitted::get).toList();
        Encoders outOfFold = new Encoders(
                new EncodeStep(inOrder.stream().map(rule -> rule.forTable(part)).toList()));
        return new Fit(
                new Encoders(
                        new EncodeStep(inOrder.stream().map(Fitted::forNewRows).toList())),
                rows.then(outOfFold));
    }

    /** Each pass over the rows would give their notices again. */
    private static Settings withoutRepeatedNotices(Settings settings) {
        Set<String> given = ConcurrentHashMap.newKeySet();
        return settings.withNotices((Diagnostic.Listener) notice -> {
            if (given.add(notice.toString())) {
                notice.sendTo(settings.notices());
            }
        });
    }
}
