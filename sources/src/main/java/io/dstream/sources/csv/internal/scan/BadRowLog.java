package io.dstream.sources.csv.internal.scan;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.Transaction;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.split.CsvOptions.BadRowPolicy;
import io.dstream.sources.internal.io.MemberCompressor;
import io.dstream.sources.internal.staging.StagedFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Counts the bad rows of a scan's first whole pass, or of as much of one as there is, and writes them if asked. */
final class BadRowLog {
    private final @Nullable BadRowPolicy policy;
    private final Run run;
    /** Equal for every scan of one source, each of which finds the same bad rows. */
    private final Object owner;

    private @Nullable StagedFile diverted;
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
        Path target = policy.file();
        if (target != null) {
            try {
                divert(target, block.file.headerText(), text);
            } catch (IOException failure) {
                discard();
                throw unwritable(target, failure);
            }
        }
    }

    private void divert(Path target, String header, ByteArrayOutputStream text) throws IOException {
        if (diverted == null) {
            StagedFile file = new StagedFile(target, Transaction.of(run), owner);
            run.atEnd(() -> IOUtils.closeQuietly(file));
            diverted = file;
        }
        if (!header.equals(lastHeader) && (lastHeader.isEmpty() || text.size() > 0)) {
            write(header.getBytes(StandardCharsets.UTF_8), target, diverted);
            lastHeader = header;
        }
        if (text.size() > 0) {
            write(text.toByteArray(), target, diverted);
        }
    }

    private static void write(byte[] text, Path target, StagedFile file) throws IOException {
        MemberCompressor.write(text, Compression.of(target).orElse(null), file.stream());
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
            Path target = rule.file();
            String fate = target != null
                    ? "set aside in " + Messages.visible(target.toString())
                    : rule.pads() ? "padded with nulls" : "skipped";
            run.notice(Messages.count(count, "bad row") + " " + fate + ". The first is at " + first + "."
                    + (sawAllRows ? "" : " Reading stopped before the end, so there may be more."));
        }
    }

    private void commit(BadRowPolicy rule) {
        rule.counter().accept(count);
        Path target = rule.file();
        if (diverted != null && target != null) {
            try {
                if (count == 0 && Files.exists(target)) {
                    boolean mayMislead = Files.mismatch(target, diverted.draft()) >= 0;
                    diverted.close();
                    if (mayMislead) {
                        run.notice("No bad row was found, so " + Messages.visible(target.toString())
                                + " is left as it was. What it holds is not from this run.");
                    }
                } else {
                    diverted.commit();
                }
            } catch (IOException failure) {
                throw unwritable(target, failure);
            }
        }
    }

    private static ResourceException unwritable(Path target, IOException cause) {
        return new ResourceException("write the bad rows to " + Messages.visible(target.toString()), cause);
    }
}
