package io.dstream.sources.csv.internal.scan;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.split.CsvOptions.BadRowPolicy;
import io.dstream.sources.csv.internal.split.CsvOptions.Diversion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Counts the bad rows of a scan's first whole pass, or of as much of one as there is, and writes them if asked. */
final class BadRowLog {
    private final @Nullable BadRowPolicy policy;
    private final Run run;
    /** Equal for every scan of one source, each of which finds the same bad rows. */
    private final Object owner;

    private @Nullable DivertedRows diverted;
    private String lastHeader = "";
    private String first = "";
    private long count;
    private boolean inPass;
    private boolean reported;

    BadRowLog(CsvColumns columns, Run run) {
        this.policy = columns.options.badRows;
        this.run = run;
        this.owner = columns.options;
    }

    void add(CsvBlock block, ByteArrayOutputStream text) {
        if (policy == null || reported) {
            return;
        }
        inPass = true;
        if (count == 0 && !block.badRecords.isEmpty()) {
            first = CsvErrors.place(block.file.input(), block.lineAt(block.badRecords.nextSetBit(0)));
        }
        count += block.badRecords.cardinality();
        Diversion target = policy.diversion();
        if (target != null) {
            try {
                divert(target, block.file.headerText(), text);
            } catch (IOException failure) {
                discard();
                throw unwritable(target, failure);
            }
        }
    }

    private void divert(Diversion target, String header, ByteArrayOutputStream text) throws IOException {
        if (diverted == null) {
            DivertedRows draft = DivertedRows.open(target, owner, run);
            run.atEnd(() -> IOUtils.closeQuietly(draft));
            diverted = draft;
        }
        if (!header.equals(lastHeader) && (lastHeader.isEmpty() || text.size() > 0)) {
            diverted.write(header.getBytes(StandardCharsets.UTF_8));
            lastHeader = header;
        }
        if (text.size() > 0) {
            diverted.write(text.toByteArray());
        }
    }

    /** Forgets a pass that failed or will be done again. */
    void discard() {
        if (!reported) {
            IOUtils.closeQuietly(diverted);
            diverted = null;
            lastHeader = "";
            count = 0;
            inPass = false;
        }
    }

    void report(boolean sawAllRows) {
        if (policy == null || reported || !inPass) {
            return;
        }
        reported = true;
        BadRowPolicy rule = policy;
        run.whenConfirmed(() -> commit(rule));
        if (count > 0) {
            Diversion target = rule.diversion();
            String fate = target != null
                    ? "set aside in " + Messages.visible(target.name())
                    : rule.pads() ? "padded with nulls" : "skipped";
            run.notice(Messages.count(count, "bad row") + " " + fate + ". The first is at " + first + "."
                    + (sawAllRows ? "" : " Reading stopped before the end, so there may be more."));
        }
    }

    private void commit(BadRowPolicy rule) {
        rule.counter().accept(count);
        Diversion target = rule.diversion();
        if (diverted != null && target != null) {
            try {
                diverted.commit(count > 0);
            } catch (IOException failure) {
                throw unwritable(target, failure);
            }
        }
    }

    private static ResourceException unwritable(Diversion target, IOException cause) {
        return new ResourceException("write the bad rows to " + Messages.visible(target.name()), cause);
    }
}
