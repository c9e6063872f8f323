/** One table of a join in memory: its rows, the index of its keys, and the filters that are made of them. */
@NullMarked
package io.dstream.transforms.internal.operator.join.table;

import org.jspecify.annotations.NullMarked;
