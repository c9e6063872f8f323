package io.dstream.internal.pipeline;

import io.dstream.internal.exec.Profile;

/** What the rows of a {@link MorselScan} come from. Resetting or closing it does not reach the input of an operator. */
sealed interface Origin permits SourceNode, OperatorNode, Origin.Sequence {
    default long numObs() {
        return -1;
    }

    void rewind();

    void close();

    /** Streams that follow each other. */
    record Sequence(StreamSequence streams, Profile.Account account) implements Origin {
        @Override
        public long numObs() {
            return streams.numObs();
        }

        @Override
        public void rewind() {
            streams.rewind();
        }

        @Override
        public void close() {
            streams.close();
        }
    }
}
