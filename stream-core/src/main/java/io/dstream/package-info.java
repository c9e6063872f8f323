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
 *       {@link RowException}, {@link ResourceException}, {@link CursorInUseException}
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
 * <h2>Internal</h2>
 *
 * <p>The rest are public only because dstream's other modules need them, and may change in any release. So are
 * the packages {@code codec}, {@code spill}, {@code text} and {@code work}.
 *
 * <ul>
 *   <li>Running: {@link Driver}, {@link Guess}, {@link Cursor}, {@link Batcher}, {@link Budget}, {@link Allowance},
 *       {@link FileVersion}, {@link FilesRead}, {@link Transaction}, {@link InputFiles}, {@link Stress}
 *   <li>Numbers and text: {@link Doubles}, {@link ValueParser}, {@link ColumnPrinter}, {@link DatePattern},
 *       {@link Messages}
 * </ul>
 */
@NullMarked
package io.dstream;

import org.jspecify.annotations.NullMarked;
