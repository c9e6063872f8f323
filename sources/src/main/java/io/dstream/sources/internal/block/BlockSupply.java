package io.dstream.sources.internal.block;

/** Where the blocks of one pass come from. The caller's thread claims them, and each claim then takes its turn. */
interface BlockSupply<B extends TextBlock> {
    Claim<B> claim();

    /** Tells whether it cannot say what to claim until the claims under way have had their turns. */
    default boolean isUndecided() {
        return false;
    }

    /** Hears that the claims since the latest block was taken have been dropped. */
    default void forgetClaims() {}

    /** Tells whether the last block has been taken. It is asked in the turn, as is the next method. */
    boolean isUsedUp();

    /** Returns how many of the stored bytes the blocks so far were made of. */
    long bytesTaken();

    default void close() {}

    /** The right to one block. */
    interface Claim<B> {
        /** Does what can be done before the turn, on any thread. */
        default void prepare(B block) {}

        /** Makes a block the next in order, or tells that there is none for this claim. */
        boolean take(B block);
    }
}
