package io.dstream.sources.jsonl.internal;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.Inference;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockReader;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.HeadScope;

/** A scan of JSON Lines. */
final class JsonlScan extends BlockReader<JsonlBlock> {
    final MorselScan rows;
    private final JsonlTypeGuess guess;
    private final JsonlFindings findings;
    private final Request request;

    JsonlScan(JsonlTypeGuess guess, JsonlFindings findings, JsonlBlockFactory blocks, Request request) {
        super(blocks, findings.schema());
        this.guess = guess;
        this.findings = findings;
        this.request = request;
        this.rows = MorselScan.of(this, request.run());
        request.columns().get(0, findings.keys().size()).stream()
                .mapToObj(findings.keys()::get)
                .forEach(this::noticeAbout);
        if (findings.shortestRow() == JsonlFindings.NO_ROWS) {
            request.run()
                    .notice(Messages.visible(findings.inputs().list().get(0).name()) + " is empty.");
        }
    }

    private void noticeAbout(Field key) {
        Run run = request.run();
        if (!key.remark().isEmpty()) {
            run.notice(Inference.of(key).remark());
        }
        for (String path : findings.types().cutTimes) {
            if (path.equals(key.name()) || (key.type().isNested() && path.startsWith(key.name()))) {
                run.notice(ClockTraits.cutNotice(Messages.quote(path)));
            }
        }
        if (request.limit() != Request.NO_LIMIT
                && findings.rows() != Request.NO_LIMIT
                && findings.types().respelt.contains(key.name())) {
            run.notice(HeadScope.notice(Messages.quote(key.name()), "keep its numbers as text, as they are written"));
        }
    }

    @Override
    protected BlockJob<JsonlBlock> newJob() {
        return new JsonlBlockParser(findings, request, guess.isOpenFor(request), () -> guess.settle(request));
    }

    /** Reads on for as long as the rows can be kept. If that is to the end, it has checked all values, and spares a survey. */
    void readAhead() {
        if (guess.isOpenFor(request)) {
            readAhead(rows);
        }
    }

    @Override
    public void end() {
        guess.afterWholePass(request);
    }

    @Override
    public void close() {
        guess.forget(this);
        super.close();
    }
}
