package io.dstream.internal.exec;

/** Where the threads come from that take the queued tasks of some {@link Workers}, beside the caller. */
sealed interface ThreadSupply permits OwnThreads, BorrowedThreads {
    /** Asks for one more, unless there are enough. */
    void recruit();

    /** Returns when none is at work for the run. An interrupt does not cut that short, and stays set. */
    void close();
}
