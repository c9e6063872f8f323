/** Shows tables to people, on a terminal. */
@NullMarked
package io.dstream.sinks.table;

import org.jspecify.annotations.NullMarked;
