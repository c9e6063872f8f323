package io.dstream.testing;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.Stress;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.internal.ChunkOverwriter;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One way to cut, schedule and buffer a run. No mode may change a result. See {@link EveryMode}. */
public final class Mode {
    private static final int TINY_BLOCK_BYTES = 5;
    private static final int TINY_SAMPLE_BYTES = 16;

    private enum Trait {
        FOUR_THREADS,
        SIXTEEN_THREADS,
        SIXTY_FOUR_THREADS,
        NO_PUSHDOWN,
        TINY_BLOCKS,
        TINY_SAMPLE,
        OVERWRITING,
        FORCED_SPILL,
        DEGENERATE_HASH
    }

    private final int chunkSize;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<String> notices = new ArrayList<>();

    private Mode(int chunkSize, Trait... traits) {
        this.chunkSize = chunkSize;
        Collections.addAll(this.traits, traits);
    }

    /** Returns fresh modes, in which every chunk size meets every trait and its absence, and so does every trait. */
    public static List<Mode> all() {
        return List.of(
                new Mode(Source.DEFAULT_CHUNK_SIZE),
                new Mode(
                        Source.DEFAULT_CHUNK_SIZE,
                        Trait.FOUR_THREADS,
                        Trait.NO_PUSHDOWN,
                        Trait.TINY_BLOCKS,
                        Trait.TINY_SAMPLE,
                        Trait.OVERWRITING,
                        Trait.FORCED_SPILL,
                        Trait.DEGENERATE_HASH),
                new Mode(1, Trait.FOUR_THREADS, Trait.TINY_SAMPLE, Trait.FORCED_SPILL),
                new Mode(1, Trait.NO_PUSHDOWN, Trait.TINY_BLOCKS, Trait.OVERWRITING, Trait.DEGENERATE_HASH),
                new Mode(2, Trait.FOUR_THREADS, Trait.TINY_BLOCKS, Trait.OVERWRITING),
                new Mode(2, Trait.NO_PUSHDOWN, Trait.TINY_SAMPLE, Trait.FORCED_SPILL, Trait.DEGENERATE_HASH),
                new Mode(3, Trait.FOUR_THREADS, Trait.NO_PUSHDOWN, Trait.OVERWRITING, Trait.FORCED_SPILL),
                new Mode(3, Trait.TINY_BLOCKS, Trait.TINY_SAMPLE, Trait.DEGENERATE_HASH),
                new Mode(7, Trait.FOUR_THREADS, Trait.TINY_BLOCKS, Trait.FORCED_SPILL, Trait.DEGENERATE_HASH),
                new Mode(7, Trait.NO_PUSHDOWN, Trait.TINY_SAMPLE, Trait.OVERWRITING),
                new Mode(3, Trait.SIXTEEN_THREADS, Trait.TINY_BLOCKS),
                new Mode(Source.DEFAULT_CHUNK_SIZE, Trait.SIXTY_FOUR_THREADS, Trait.TINY_BLOCKS, Trait.FORCED_SPILL));
    }

    /** Starts a pipeline on CSV text. */
    public Pipeline csv(String text) {
        return from(Csv.parse(text));
    }

    /** Starts a pipeline on a CSV source with options of its own. */
    public Pipeline from(Csv csv) {
        Csv cut = csv.chunkSize(chunkSize);
        cut = traits.contains(Trait.TINY_BLOCKS) ? cut.blockSize(TINY_BLOCK_BYTES) : cut;
        return start(traits.contains(Trait.TINY_SAMPLE) ? cut.sampleSize(TINY_SAMPLE_BYTES) : cut);
    }

    /** Starts a pipeline on a frame. */
    public Pipeline from(DataFrame frame) {
        return start(frame.chunkSize(chunkSize));
    }

    private Pipeline start(Source source) {
        return Pipeline.from(traits.contains(Trait.OVERWRITING) ? ChunkOverwriter.source(source) : source)
                .with(settings());
    }

    /** Returns the size of chunks, for a source of your own. */
    public int chunkSize() {
        return chunkSize;
    }

    /** Returns the settings, for a source of your own. */
    public Settings settings() {
        Set<Stress> stresses = EnumSet.noneOf(Stress.class);
        if (traits.contains(Trait.FORCED_SPILL)) {
            stresses.add(Stress.FORCED_SPILL);
        }
        if (traits.contains(Trait.DEGENERATE_HASH)) {
            stresses.add(Stress.DEGENERATE_HASH);
        }
        if (chunkSize != Source.DEFAULT_CHUNK_SIZE || traits.contains(Trait.TINY_BLOCKS)) {
            stresses.add(Stress.TINY_MORSELS);
        }
        return Stress.apply(Settings.defaults(), stresses)
                .withThreads(threads())
                .withPushdown(!traits.contains(Trait.NO_PUSHDOWN))
                .withNotices(notices::add);
    }

    private int threads() {
        if (traits.contains(Trait.SIXTY_FOUR_THREADS)) {
            return 64;
        }
        if (traits.contains(Trait.SIXTEEN_THREADS)) {
            return 16;
        }
        return traits.contains(Trait.FOUR_THREADS) ? 4 : 1;
    }

    /** Returns the notices of all runs in this mode so far. */
    public List<String> notices() {
        return List.copyOf(notices);
    }

    @Override
    public String toString() {
        return "chunks of " + chunkSize + " "
                + traits.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
