/** The steps that take rows as they come: columns, filters, segments and summaries. */
@NullMarked
package io.dstream.cli.rows;

import org.jspecify.annotations.NullMarked;
