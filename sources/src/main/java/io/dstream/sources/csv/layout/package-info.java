/**
 * Chooses how the first lines of a text file make a table: its separator, preamble, header and units. Each candidate
 * layout has a cost, which is low if the rows below bear it out, and the cheapest wins. Nothing here is meant for users.
 */
@NullMarked
package io.dstream.sources.csv.layout;

import org.jspecify.annotations.NullMarked;
