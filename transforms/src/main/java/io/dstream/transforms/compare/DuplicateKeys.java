package io.dstream.transforms.compare;

/**
 * The keys that several rows of one table share. By themselves they are no difference.
 *
 * @param keys how many such keys there are
 * @param rows how many rows have them
 * @param first the lowest of them, worded for people, or empty if there is none
 */
public record DuplicateKeys(long keys, long rows, String first) {}
