/** Columns and chunks as bytes: the file of checked blocks of docs/dstream-format.md, and stores of temporary chunks. */
@NullMarked
package io.dstream.internal.codec;

import org.jspecify.annotations.NullMarked;
