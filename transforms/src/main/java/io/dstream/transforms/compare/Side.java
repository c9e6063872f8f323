package io.dstream.transforms.compare;

/** One of the two tables. */
enum Side {
    LEFT,
    RIGHT;

    /** Returns whichever of two things belongs to this side. */
    <T> T of(T left, T right) {
        return this == LEFT ? left : right;
    }

    int of(int left, int right) {
        return this == LEFT ? left : right;
    }

    @Override
    public String toString() {
        return of("left", "right");
    }
}
