package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.PagedLongArray;
import io.dstream.internal.math.CompensatedSum;
import io.dstream.transforms.internal.function.aggregate.values.GroupLog;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The running state of one aggregate for many groups. It has a few of each group's words in its {@link GroupStates}, all zero
 * until the group is given a row.
 *
 * <p>One thread at a time adds rows to it, or merges another into it. Once it is {@linkplain #complete complete}, any number
 * may take results, unless it {@linkplain #hasSpilled has spilled}.
 */
public abstract class Accumulator {
    private final Type type;
    final int wordCount;

    private PagedLongArray words = new PagedLongArray();
    private int wordsPerGroup;
    private int firstWord;

    /** What {@link #spill} has moved to a file, for as long as results must come from there. */
    @Nullable
    SpilledValues spilled;

    Accumulator(Type type, int wordCount) {
        this.type = type;
        this.wordCount = wordCount;
    }

    /** Returns the type of its totals. */
    public final Type type() {
        return type;
    }

    /** Returns the type of the aggregate's result. */
    public Type resultType() {
        return type;
    }

    /** Returns what makes that result of a total. */
    public BoundExpr resultOf(BoundExpr total) {
        return total;
    }

    /** Tells whether its last argument is the number of each row in the input of the step. */
    public boolean takesRowNumbers() {
        return false;
    }

    /** Returns what makes its form for a moving frame, given the type of the first argument, or null if it has none. */
    public @Nullable Function<Run, MovingAggregate> movingForm(Type argument) {
        return null;
    }

    /** Tells whether it has one more argument, which is 1 in the first row of a group with each value, and 0 in the others. */
    public boolean takesMarks() {
        return false;
    }

    /** Tells whether a result may be beyond its type. It then gives a second column, of {@linkplain #appendExcess excesses}. */
    public boolean canOverflow() {
        return false;
    }

    /** Words the failure of a result whose excess is not 0. */
    public String describeOverflow(Column results, int row, long excess) {
        throw new IllegalStateException(type + " cannot overflow.");
    }

    /** Tells whether the last bits of nearly any result depend on which rows were added up apart and then merged. */
    public boolean showsMerges() {
        return false;
    }

    /** Tells whether it keeps every value until the end. */
    public boolean holdsValues() {
        return false;
    }

    /** Tells whether it can share its values with accumulators of its class that have the same sole argument. */
    public boolean sharesValues() {
        return false;
    }

    /** Lets the first accumulator with the same argument compute its results too. It is then given no rows. */
    void follow(Accumulator first) {
        throw new IllegalStateException("It shares no values.");
    }

    /** Returns another of its kind, with no groups. */
    abstract Accumulator newEmpty(@Nullable GroupMemory memory);

    final void attach(PagedLongArray allWords, int allPerGroup, int first) {
        words = allWords;
        wordsPerGroup = allPerGroup;
        firstWord = first;
    }

    /** Takes in the first row of each new group. Those rows are then added or merged like any other. */
    void addFirstRows(Column[] arguments, GroupedRows rows) {}

    /**
     * Brings into the cache what a batch of listed rows will reach beyond the words of their groups, which are there already. It returns
     * what {@link PagedLongArray#prefetch} does.
     */
    long prefetch(Column[] arguments, GroupedRows batch) {
        return 0;
    }

    /** Does so for the ends of the chains that groups keep in one of their words. */
    final long prefetchChains(GroupLog log, int word, GroupedRows batch) {
        int[] positions = batch.scratch();
        int count = 0;
        for (int index = batch.from; index < batch.to; index++) {
            positions[count] = GroupLog.nextPosition(get(batch.groups[batch.rows[index]], word));
            count += ~positions[count] >>> 31;
        }
        return log.prefetch(positions, count);
    }

    /** Takes in listed rows. */
    abstract void addRows(Column[] arguments, GroupedRows rows);

    /** Takes in ranges of rows, for which it may have a faster loop. */
    void addRanges(Column[] arguments, GroupedRows ranges) {
        addRows(arguments, ranges.listed());
    }

    /** Tells whether even short ranges are faster for it than listed rows. */
    boolean prefersRanges() {
        return false;
    }

    /** Tells whether another may {@link #merge} it. */
    boolean canMerge() {
        return true;
    }

    /** Takes in another of its kind, whose rows follow its own. Some of its groups are listed, as rows, with those that they are here. */
    void merge(Accumulator other, GroupedRows partials) {
        for (int index = partials.from; index < partials.to; index++) {
            mergeGroup(partials.groups[partials.rows[index]], other, partials.rows[index]);
        }
    }

    void mergeGroup(int group, Accumulator other, int otherGroup) {
        throw new IllegalStateException("It cannot merge.");
    }

    /** Returns the memory beside its words that it must keep, with room to grow. */
    long fixedBytes() {
        return 0;
    }

    /** Returns the memory that {@link #spill} would free, with room to grow. */
    long spillableBytes() {
        return 0;
    }

    /** Moves the values that it holds for so many groups to a file. */
    void spill(int groups) {}

    /** Hears that so many groups have all their rows. */
    void complete(int groups) {}

    /** Tells whether its results come from a file, and so must be taken in order, and {@linkplain #load loaded} first. */
    final boolean hasSpilled() {
        return spilled != null;
    }

    /** Makes ready the result of a group, and returns the first later group whose result is not. */
    final int load(int group) {
        return spilled == null ? Integer.MAX_VALUE : spilled.load(group);
    }

    /** Returns the memory that the results of some groups take, if that is not fixed. */
    long resultBytes(int from, int to) {
        return 0;
    }

    /** Appends the results of the groups from one up to another. */
    abstract void appendResults(int from, int to, ColumnBuffer out);

    /** Appends 0 for each of those that its type holds. */
    void appendExcess(int from, int to, LongColumnBuffer out) {}

    /** Forgets what it holds beside its words, and frees what many groups took. */
    void clear() {}

    /** Returns the array with a group's words. */
    final long[] page(int group) {
        return words.page(group * wordsPerGroup);
    }

    /** Returns where they start in it. */
    final int start(int group) {
        return PagedLongArray.offset(group * wordsPerGroup) + firstWord;
    }

    final long get(int group, int word) {
        return page(group)[start(group) + word];
    }

    final void set(int group, int word, long value) {
        page(group)[start(group) + word] = value;
    }

    final void increase(int group, int word, long more) {
        page(group)[start(group) + word] += more;
    }

    final double getDouble(int group, int word) {
        return Double.longBitsToDouble(get(group, word));
    }

    final void setDouble(int group, int word, double value) {
        set(group, word, Double.doubleToRawLongBits(value));
    }

    /**
     * Adds to a {@link CompensatedSum}, which takes two words: the sum, and what it has rounded away. The second is negated, so that
     * even a sum of zeros {@linkplain #hasSum differs} from none: nothing lost is then -0.0.
     */
    static void addToSum(long[] page, int at, double more) {
        double sum = Double.longBitsToDouble(page[at]);
        double lost = CompensatedSum.roundingError(sum, more) - Double.longBitsToDouble(page[at + 1]);
        page[at] = Double.doubleToRawLongBits(sum + more);
        page[at + 1] = Double.doubleToRawLongBits(-lost);
    }

    /** Tells whether anything has been added to such a sum. */
    final boolean hasSum(int group, int word) {
        return get(group, word + 1) != 0;
    }

    final void setSum(int group, int word, double sum, double lost) {
        setDouble(group, word, sum);
        setDouble(group, word + 1, -lost);
    }

    final double getLost(int group, int word) {
        return 0 - getDouble(group, word + 1);
    }

    /** Adds to a sum that is kept as two doubles, of which neither is negated. */
    static void addToSum(double[] sums, int at, double more) {
        double sum = sums[at];
        sums[at] = sum + more;
        sums[at + 1] += CompensatedSum.roundingError(sum, more);
    }

    /** Sets a sum to the total of those with which the {@linkplain GroupedRows#partSums parts} of its group start, each of so many doubles. */
    final void setSumOfParts(int group, int word, double[] parts, int each) {
        double sum = 0;
        double lost = 0;
        for (int part = 0, at = group * GroupedRows.PARTS * each; part < GroupedRows.PARTS; part++, at += each) {
            lost += CompensatedSum.roundingError(sum, parts[at]) + parts[at + 1];
            sum += parts[at];
        }
        setSum(group, word, sum, lost);
    }

    /** Adds to such a sum the one that a group of another has, if it has one. */
    final void mergeSum(int group, int word, Accumulator other, int otherGroup) {
        if (other.hasSum(otherGroup, word)) {
            addToSum(page(group), start(group) + word, other.getDouble(otherGroup, word));
            setSum(group, word, getDouble(group, word), getLost(group, word) + other.getLost(otherGroup, word));
        }
    }

    final double getSum(int group, int word) {
        return CompensatedSum.total(getDouble(group, word), getLost(group, word));
    }

    /** Gives a group the words that another has. */
    final void copyGroup(int group, Accumulator other, int otherGroup) {
        System.arraycopy(other.page(otherGroup), other.start(otherGroup), page(group), start(group), wordCount);
    }
}
