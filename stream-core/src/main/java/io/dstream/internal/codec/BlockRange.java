package io.dstream.internal.codec;

import java.io.Serializable;

/**
 * Consecutive blocks of a file, as {@link TableFile#split} gives them.
 *
 * @param first the first block, from 0
 * @param end the block after the last
 * @param position where the first starts in the file
 */
public record BlockRange(int first, int end, long position) implements Serializable {}
