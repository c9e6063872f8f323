/** Words the report of a comparison, as text or as a page. */
@NullMarked
package io.dstream.transforms.internal.operator.compare.report;

import org.jspecify.annotations.NullMarked;
