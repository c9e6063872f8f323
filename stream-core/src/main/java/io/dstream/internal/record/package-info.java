/** Maps Java records and boxed values to and from columns. */
@NullMarked
package io.dstream.internal.record;

import org.jspecify.annotations.NullMarked;
