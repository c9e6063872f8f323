package io.dstream.transforms.internal.operator.compare.equality;

/** One of the two tables. */
public enum Side {
    LEFT,
    RIGHT;

    /** Returns whichever of two things belongs to this side. */
    public <T> T of(T left, T right) {
        return this == LEFT ? left : right;
    }

    /** Returns whichever of two numbers belongs to this side. */
    public int of(int left, int right) {
        return this == LEFT ? left : right;
    }

    @Override
    public String toString() {
        return of("left", "right");
    }
}
