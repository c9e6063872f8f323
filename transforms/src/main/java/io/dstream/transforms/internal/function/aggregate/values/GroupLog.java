package io.dstream.transforms.internal.function.aggregate.values;

import io.dstream.internal.hash.PagedLongArray;
import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * The bytes that many groups have been given, each group's in a chain of blocks. They go straight to their group, so nothing needs to
 * bring them together in the end.
 *
 * <p>A chain is a long that its group keeps, {@link #EMPTY} at first. It has the position of its last block, that block's capacity,
 * and the bytes in it. Each block starts with the chain before it.
 */
public final class GroupLog {
    /** The chain with no bytes. */
    public static final long EMPTY = 0;

    /** Large enough that collectors allocate a page where it will stay. The first grows up to it. */
    private static final int PAGE_BITS = 22;

    private static final int PAGE_BYTES = 1 << PAGE_BITS;
    private static final int MOST_BYTES_KEPT = 1 << 18;
    private static final int MOST_BYTES_REUSED = 1 << 21;

    /** Beyond so many bytes, positions could overflow before the owner next looks. */
    public static final int MOST_BYTES = 1 << 30;

    /** Blocks double up to this, so that a group leaves neither half of its memory nor much of it empty. */
    private static final int USUAL_BLOCK = 512;

    private static final int LONGEST_BLOCK = 1 << 12;

    private byte[][] pages = {{}};
    private int used;

    private static int positionOf(long chain) {
        return (int) (chain >>> Integer.SIZE);
    }

    private static int capacityOf(long chain) {
        return (int) chain >>> Character.SIZE;
    }

    private static int filledOf(long chain) {
        return (char) chain;
    }

    private byte[] page(long chain) {
        return pages[positionOf(chain) >>> PAGE_BITS];
    }

    /** Returns where the bytes of the last block start in its page. */
    private static int start(long chain) {
        return (positionOf(chain) & (PAGE_BYTES - 1)) + Long.BYTES;
    }

    /** Returns a chain of longs with one more. */
    public long append(long chain, long value) {
        long roomy = filledOf(chain) < capacityOf(chain) ? chain : addBlock(chain, 2 * Long.BYTES);
        Words.write(page(roomy), start(roomy) + filledOf(roomy), value);
        return roomy + Long.BYTES;
    }

    /** Returns a chain with some more bytes. */
    public long append(long chain, byte[] bytes, int from, int to) {
        if (Math.max(to - from, Words.COPY_ROOM) > capacityOf(chain) - filledOf(chain)) {
            return appendInParts(chain, bytes, from, to);
        }
        Words.copy(bytes, from, page(chain), start(chain) + filledOf(chain), to - from);
        return chain + (to - from);
    }

    /** Returns a chain of longs with those of a chain of another log, in no order. */
    public long appendAll(long before, GroupLog other, long last) {
        long chain = before;
        for (long block = last; block != EMPTY; block = other.before(block)) {
            chain = appendInParts(chain, other.page(block), start(block), start(block) + filledOf(block));
        }
        return chain;
    }

    private long appendInParts(long before, byte[] bytes, int from, int to) {
        long chain = before;
        for (int next = from; next < to; ) {
            if (filledOf(chain) == capacityOf(chain)) {
                chain = addBlock(chain, Math.min(to - next, LONGEST_BLOCK));
            }
            int count = Math.min(to - next, capacityOf(chain) - filledOf(chain));
            System.arraycopy(bytes, next, page(chain), start(chain) + filledOf(chain), count);
            chain += count;
            next += count;
        }
        return chain;
    }

    private long addBlock(long chain, int least) {
        int capacity = Math.max(least, Math.min(2 * capacityOf(chain), USUAL_BLOCK));
        long longer = (long) allocate(Long.BYTES + capacity) << Integer.SIZE | (long) capacity << Character.SIZE;
        Words.write(page(longer), start(longer) - Long.BYTES, chain);
        return longer;
    }

    /** Returns the position of so many bytes within one page. */
    private int allocate(int length) {
        int index = Math.addExact(used, length - 1) >>> PAGE_BITS;
        int position = Math.max(used, index << PAGE_BITS);
        used = position + length;
        if (index == pages.length) {
            pages = Arrays.copyOf(pages, 2 * index);
        }
        if (pages[index] == null) {
            pages[index] = new byte[PAGE_BYTES];
        } else if (index == 0 && pages[0].length < used) {
            pages[0] = Arrays.copyOf(pages[0], Math.min(2 * used, PAGE_BYTES));
        }
        return position;
    }

    /** Returns where the next byte of a chain goes, or a negative number if that needs a new block. */
    public static int nextPosition(long chain) {
        int isFull = (capacityOf(chain) - filledOf(chain) - 1) >> 31;
        return (positionOf(chain) + Long.BYTES + filledOf(chain)) | isFull;
    }

    /** Brings some of those into the cache, as {@link PagedLongArray#prefetch} does. */
    public long prefetch(int[] positions, int count) {
        int sum = 0;
        for (int index = 0; index < count; index++) {
            sum += pages[positions[index] >>> PAGE_BITS][positions[index] & (PAGE_BYTES - 1)];
        }
        return sum;
    }

    /** Returns the number of bytes in a chain. */
    public int length(long last) {
        int length = 0;
        for (long chain = last; chain != EMPTY; chain = before(chain)) {
            length += filledOf(chain);
        }
        return length;
    }

    private long before(long chain) {
        return Words.read(page(chain), start(chain) - Long.BYTES);
    }

    /** Copies the bytes of a chain into an array, so that they end at a place. */
    public void copy(long last, byte[] into, int end) {
        int at = end;
        for (long chain = last; chain != EMPTY; chain = before(chain)) {
            at -= filledOf(chain);
            System.arraycopy(page(chain), start(chain), into, at, filledOf(chain));
        }
    }

    /** Copies the longs of a chain to the start of an array, in no order, and returns how many there are. */
    public int copy(long last, long[] into) {
        int count = 0;
        for (long chain = last; chain != EMPTY; chain = before(chain)) {
            count += copyBlock(chain, into, count);
        }
        return count;
    }

    /** In a method of its own, this loop is compiled while the first long chain is being copied. */
    private int copyBlock(long chain, long[] into, int first) {
        byte[] page = page(chain);
        int count = filledOf(chain) / Long.BYTES;
        for (int index = 0; index < count; index++) {
            into[first + index] = Words.read(page, start(chain) + index * Long.BYTES);
        }
        return count;
    }

    public boolean isEmpty() {
        return used == 0;
    }

    /** Tells whether it must be cleared before it takes much more, whatever the budget. */
    public boolean isFull() {
        return used > MOST_BYTES;
    }

    /** Returns the memory that its chains take, with room to grow. */
    public long bytes() {
        return (long) used + used / 4 + Math.min(used, PAGE_BYTES);
    }

    /** Forgets all chains, but keeps room for as many as the rows of a morsel make. */
    public void reuse() {
        clear(MOST_BYTES_REUSED);
    }

    /** Forgets all chains, and frees what many of them took. */
    public void clear() {
        clear(MOST_BYTES_KEPT);
    }

    private void clear(int mostKept) {
        pages = new byte[][] {pages[0].length > mostKept ? new byte[0] : pages[0]};
        used = 0;
    }
}
