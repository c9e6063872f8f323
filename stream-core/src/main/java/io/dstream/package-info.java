/**
 * The vocabulary of dstream: sources, cursors, chunks, columns, schemas and frames.
 *
 * <h2>For using tables</h2>
 *
 * <ul>
 *   <li>Tables: {@link Source}, {@link Dstream}, {@link Sink}, {@link DataFrame}, {@link FrameBuilder}, {@link MemCopy},
 *       {@link RecordSource}
 *   <li>Values: {@link Chunk}, {@link Column}, {@link LongColumn}, {@link DoubleColumn}, {@link StringColumn},
 *       {@link ListColumn}, {@link RecordColumn}
 *   <li>Types: {@link Schema}, {@link Field}, {@link Type}, {@link TickUnit}
 *   <li>Resources: {@link Settings}, {@link Monitor}
 *   <li>Failures: {@link DstreamException}, {@link PlanException}, {@link TypeException}, {@link DataException},
 *       {@link RowException}, {@link ResourceException}, {@link CursorInUseException}, {@link Place}, {@link Remedy}
 * </ul>
 *
 * <h2>For writing a source, a step or a sink</h2>
 *
 * <ul>
 *   <li>Scans: {@link BaseDstream}, {@link Request}, {@link Run}, {@link RowWork}, {@link ValueRange}
 *   <li>Making chunks: {@link ChunkBuffer}, {@link ColumnBuffer}, {@link LongColumnBuffer}, {@link DoubleColumnBuffer},
 *       {@link StringColumnBuffer}, {@link ListColumnBuffer}, {@link RecordColumnBuffer}, {@link Decimals},
 *       {@link Selection}
 * </ul>
 *
 * @serial exclude
 */
@NullMarked
package io.dstream;

import org.jspecify.annotations.NullMarked;
