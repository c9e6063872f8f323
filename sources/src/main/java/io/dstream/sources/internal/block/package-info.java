/** Reads text as blocks of whole records, which are the morsels of CSV and JSON Lines. */
@NullMarked
package io.dstream.sources.internal.block;

import org.jspecify.annotations.NullMarked;
