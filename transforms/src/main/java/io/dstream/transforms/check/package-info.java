/** What {@code Pipeline.assertThat} demands of a table, and how it reports a failure. */
@NullMarked
package io.dstream.transforms.check;

import org.jspecify.annotations.NullMarked;
