/** The rules by which both CSV and JSON Lines find types. Nothing here is meant for users. */
@NullMarked
package io.dstream.sources.inference;

import org.jspecify.annotations.NullMarked;
