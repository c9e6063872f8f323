package io.dstream.sources.arrow;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The origins of a source, and what it remembers of them for as long as they stay the same. Any thread may use it. */
final class Table {
    final List<Origin> origins;
    private @Nullable Layout remembered;

    Table(List<Origin> origins) {
        this.origins = origins;
    }

    synchronized Layout layout(Run run) {
        List<Object> versions = origins.stream().map(Origin::version).toList();
        if (remembered == null || !remembered.versions().equals(versions)) {
            Layout declared = declared(versions, run);
            for (Origin other : origins.subList(1, origins.size())) {
                try (Batches batches = other.open(run)) {
                    declared = declared.alsoHolding(Decoders.schema(batches, declared.decoders(batches)));
                }
            }
            remembered = declared;
        }
        return remembered;
    }

    private Layout declared(List<Object> versions, Run run) {
        try (Batches batches = origins.get(0).open(run)) {
            List<Leeway> none = Collections.nCopies(batches.fields().size(), Leeway.NONE);
            List<Decoder> decoders = Decoders.of(batches, none);
            Schema schema = Decoders.schema(batches, decoders);
            BitSet doubtful = new BitSet();
            for (int position = 0; position < schema.size(); position++) {
                doubtful.set(
                        position,
                        origins.get(0).replays() && decoders.get(position).mayMisfit());
            }
            return new Layout(versions, schema, none, doubtful);
        }
    }

    void requireUnchanged(Layout layout, int index) {
        if (!origins.get(index).version().equals(layout.versions().get(index))) {
            throw ResourceException.changed(origins.get(index).name());
        }
    }

    /** Returns a layout that fits every value, which takes a pass unless it is known. */
    synchronized Layout settle(Layout used, Run run) {
        if (remembered == null
                || !remembered.doubtful().isEmpty()
                || !remembered.versions().equals(used.versions())) {
            List<Leeway> leeways = new ArrayList<>(used.leeways());
            List<Field> fields = new ArrayList<>(used.schema().fields());
            for (Origin origin : origins) {
                try (Batches batches = origin.open(run)) {
                    widen(batches, used, leeways, fields, run);
                }
            }
            remembered = new Layout(used.versions(), Schema.of(fields), leeways, new BitSet());
        }
        return remembered;
    }

    private static void widen(Batches batches, Layout used, List<Leeway> leeways, List<Field> fields, Run run) {
        Slices slices = new Slices(batches, Decoders.of(batches, leeways), used.doubtful(), run);
        while (slices.next()) {
            for (int position : used.doubtful().stream().toArray()) {
                while (!slices.fits(position)) {
                    leeways.set(position, leeways.get(position).next());
                    Type type = slices.widen(position, leeways.get(position));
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
        }
    }
}
