package io.dstream.transforms.internal.operator.join;

import io.dstream.transforms.join.JoinOn.How;

/** Which rows a join gives. One that pairs no rows gives the left rows without a match, or else those with one. */
record JoinType(boolean pairsRows, boolean keepsUnmatchedLeft, boolean keepsUnmatchedRight) {
    static JoinType of(How how) {
        return new JoinType(
                how != How.SEMI && how != How.ANTI,
                how == How.LEFT || how == How.FULL || how == How.ANTI,
                how == How.RIGHT || how == How.FULL);
    }
}
