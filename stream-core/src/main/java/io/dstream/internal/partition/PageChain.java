package io.dstream.internal.partition;

import io.dstream.internal.partition.PageFile.Page;
import org.jspecify.annotations.Nullable;

/** The pages of one partition that are yet to be read. */
record PageChain(PageFile file, Page first, Page last) {
    /** Returns those after the first, or null if there are none. */
    @Nullable
    PageChain rest() {
        return first.equals(last) ? null : new PageChain(file, file.after(first), last);
    }
}
