package io.dstream.sources.jsonl.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.HeadScope;
import io.dstream.sources.internal.io.BlockReader;
import org.jspecify.annotations.Nullable;

/** A scan of JSON Lines. */
final class JsonlScan extends BaseDstream {
    private final JsonlFindings findings;
    private final Request request;
    private final BlockReader<JsonlBlock, JsonlBlockParser> blocks;
    private @Nullable JsonlBlockParser current;

    JsonlScan(JsonlFindings findings, Request request) {
        super(request.rowWork() == null ? findings.schema() : request.rowWork().schema());
        this.findings = findings;
        this.request = request;
        this.blocks = JsonlBlockFactory.read(
                findings.inputs(),
                findings.expansion(),
                /* readsRows= */ true,
                request.run(),
                () -> new JsonlBlockParser(findings, request));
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
    protected @Nullable Chunk produce() {
        if (current != null && current.lane != null) {
            current.lane.finish();
        }
        current = blocks.next();
        if (current == null) {
            return null;
        }
        current.notices.forEach(request.run()::notice);
        return current.result;
    }

    @Override
    protected void rewind() {
        blocks.rewind();
        current = null;
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        findings.inputs().requireUnchanged();
    }

    @Override
    protected void release() {
        blocks.close();
    }
}
