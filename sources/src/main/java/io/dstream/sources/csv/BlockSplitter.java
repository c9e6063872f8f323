package io.dstream.sources.csv;

import org.jspecify.annotations.Nullable;

/** Splits blocks into rows and fields, and deals with records that are empty, ragged or broken. One for each worker. */
final class BlockSplitter {
    /** The marks of a longer block, which is one huge record, could take four times its size. */
    static final int LARGEST_ORDINARY_BLOCK = 1 << 20;

    final Dialect dialect;

    private final CsvOptions options;
    private final RecordScanner scanner;
    private final RegularRecords regular;
    private final @Nullable UnivocityFields univocity;

    BlockSplitter(CsvFile file, CsvOptions options) {
        this.dialect = file.dialect();
        this.options = options;
        this.regular = new RegularRecords(dialect);
        this.scanner = new RecordScanner(dialect);
        this.univocity = dialect.isTuned() ? null : new UnivocityFields(dialect, file.width());
    }

    void split(Block block) {
        byte[] bytes = block.bytes;
        FieldTable table = block.table;
        table.clear(bytes, block.file.width(), dialect.quote);
        block.badRecords.clear();
        block.firstSeparatorRow = -1;
        block.lineCount = 0;
        bytes[block.length] = '\n';
        boolean tuned = univocity == null && block.length > 0 && block.length <= LARGEST_ORDINARY_BLOCK;
        if (tuned) {
            regular.start(table, block.length);
        } else if (univocity != null) {
            univocity.clear();
        }
        int position = 0;
        while (position < block.length && block.fault() == null) {
            if (tuned) {
                int rowsBefore = table.rows;
                position = regular.addRows(position, table);
                block.lineCount += table.rows - rowsBefore;
            }
            if (position < block.length) {
                position = addIrregular(block, position);
            }
        }
        if (!tuned || !regular.isAscii()) {
            checkEncoding(block);
        }
    }

    private int addIrregular(Block block, int start) {
        scanner.scan(block.bytes, start, block.length);
        block.lineCount += Lines.count(block.bytes, start, scanner.next());
        int width = block.file.width();
        int count = scanner.fieldCount();
        if (scanner.isComment()) {
            return scanner.next();
        }
        if (scanner.flaw() != RecordScanner.Flaw.NONE) {
            reject(block, start);
        } else if (dialect.isEmptyFrom(block.bytes, start, block.length)) {
            addEmptyRow(block, start);
        } else if (count > width && !dialect.isEmptyFrom(block.bytes, scanner.fieldEnd(width - 1), block.length)) {
            reject(block, start);
        } else if (count >= (options.hasHeader ? block.file.namedFields() : width)) {
            block.table.add(block.bytes, scanner, univocity);
        } else if (options.padsBadRows()) {
            block.badRecords.set(start);
            block.table.add(block.bytes, scanner, univocity);
        } else {
            reject(block, start);
        }
        return scanner.next();
    }

    private void addEmptyRow(Block block, int start) {
        boolean hasSeparators = scanner.fieldCount() > 1;
        if (options.keepEmptyRows || (block.file.width() == 1 && !hasSeparators)) {
            block.table.add(block.bytes, scanner, univocity);
        } else if (hasSeparators && block.firstSeparatorRow < 0) {
            block.firstSeparatorRow = start;
        }
    }

    private void reject(Block block, int start) {
        if (options.dropsBadRows()) {
            block.badRecords.set(start);
            return;
        }
        String problem = scanner.flaw() == RecordScanner.Flaw.NONE
                ? CsvErrors.fieldCount(scanner.fieldCount(), block.file, options.hasHeader)
                : CsvErrors.quote(scanner.flaw(), dialect);
        block.fail(new Block.Fault(start, Block.Cause.STRUCTURE, problem));
    }

    private void checkEncoding(Block block) {
        int invalid = CsvText.firstInvalid(block.bytes, 0, block.length, block.file.encoding());
        if (invalid < block.length) {
            int start = 0;
            for (scanner.scan(block.bytes, 0, block.length); scanner.next() <= invalid; ) {
                start = scanner.next();
                scanner.scan(block.bytes, start, block.length);
            }
            block.fail(new Block.Fault(start, Block.Cause.CONTENT, CsvErrors.encoding(block.file.encoding())));
        }
    }
}
