/** The vocabulary of dstream: sources, cursors, chunks, columns, schemas and frames. */
@NullMarked
package io.dstream;

import org.jspecify.annotations.NullMarked;
