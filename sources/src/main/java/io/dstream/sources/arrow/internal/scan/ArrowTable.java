package io.dstream.sources.arrow.internal.scan;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrayDecoders;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One origin as a source, and what it remembers for as long as that stays the same. Any thread may use it. */
public final class ArrowTable implements Source {
    final ArrowInput origin;
    private @Nullable ArrowColumns remembered;

    public ArrowTable(ArrowInput origin) {
        this.origin = origin;
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).layout.schema();
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private ArrowRun within(Run run) {
        return RunContext.of(run).stateOf(this, ArrowRun.class, () -> new ArrowRun(this, run));
    }

    @Override
    public String inputName() {
        return Messages.visible(origin.name());
    }

    @Override
    public String toString() {
        return "read " + inputName();
    }

    synchronized ArrowColumns layout(Run run) {
        Object version = origin.version();
        if (remembered == null || !remembered.version().equals(version)) {
            remembered = declared(version, run);
        }
        return remembered;
    }

    private ArrowColumns declared(Object version, Run run) {
        try (RecordBatches batches = origin.open(run)) {
            List<TypeWidening> none = Collections.nCopies(batches.fields().size(), TypeWidening.NONE);
            List<ArrayDecoder> decoders = ArrayDecoders.of(batches, none);
            Schema schema = ArrayDecoders.schema(batches, decoders);
            BitSet doubtful = new BitSet();
            for (int position = 0; position < schema.size(); position++) {
                doubtful.set(
                        position, origin.replays() && decoders.get(position).mayMisfit());
            }
            return new ArrowColumns(version, schema, none, doubtful);
        }
    }

    void requireUnchanged(ArrowColumns layout) {
        if (!origin.version().equals(layout.version())) {
            throw ResourceException.changed(origin.name());
        }
    }

    /** Returns a layout that fits every value, which takes a pass unless it is known. */
    synchronized ArrowColumns settle(ArrowColumns used, Run run) {
        if (remembered == null
                || !remembered.doubtful().isEmpty()
                || !remembered.version().equals(used.version())) {
            List<TypeWidening> widenings = new ArrayList<>(used.widenings());
            List<Field> fields = new ArrayList<>(used.schema().fields());
            try (RecordBatches batches = origin.open(run)) {
                widen(batches, used, widenings, fields, run);
            }
            remembered = new ArrowColumns(used.version(), Schema.of(fields), widenings, new BitSet());
        }
        return remembered;
    }

    private static void widen(
            RecordBatches batches, ArrowColumns used, List<TypeWidening> widenings, List<Field> fields, Run run) {
        int[] doubtful = used.doubtful().stream().toArray();
        BatchSlicer slices = new BatchSlicer(batches, ArrayDecoders.of(batches, widenings), doubtful, run);
        SliceDecoder decoder = new SliceDecoder(batches, widenings, doubtful);
        for (BatchSlicer.Slice slice = slices.next(); slice != null; slice = slices.next()) {
            for (int index = 0; index < doubtful.length && slice.from() < slice.to(); index++) {
                int position = doubtful[index];
                while (!decoder.fits(slice, index)) {
                    widenings.set(position, widenings.get(position).next());
                    Type type = decoder.widen(index, widenings.get(position));
                    Field declared = used.schema().field(position);
                    fields.set(
                            position,
                            new Field(
                                    declared.name(),
                                    type,
                                    "Column " + Messages.quote(declared.name()) + " is read as "
                                            + Messages.visible(type.toString())
                                            + ", because it holds a value that is not "
                                            + declared.type().withArticle() + ", its declared type."));
                }
            }
            slice.release();
            if (slice.isHuge()) {
                decoder.shrink();
            }
        }
    }
}
