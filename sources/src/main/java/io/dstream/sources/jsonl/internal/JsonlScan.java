package io.dstream.sources.jsonl.internal;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockReader;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.HeadScope;

/** A scan of JSON Lines. */
final class JsonlScan extends BlockReader<JsonlBlock> {
    private final JsonlFindings findings;
    private final Request request;

    JsonlScan(JsonlFindings findings, Request request) {
        super(
                JsonlBlockFactory.of(findings.inputs(), findings.expansion(), request.run()),
                findings.schema(),
                "reading");
        this.findings = findings;
        this.request = request;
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
        for (String path : findings.typing().cutTimes) {
            if (path.equals(key.name()) || (key.type().isNested() && path.startsWith(key.name()))) {
                run.notice(ClockTraits.cutNotice(Messages.quote(path)));
            }
        }
        if (findings.rows() != Request.NO_LIMIT && findings.typing().respelt.contains(key.name())) {
            run.notice(HeadScope.notice(Messages.quote(key.name()), "keep its numbers as text, as they are written"));
        }
    }

    @Override
    protected BlockJob<JsonlBlock> newJob() {
        return new JsonlBlockParser(findings, request);
    }
}
