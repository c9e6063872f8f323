package io.dstream.stats.internal.encode;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;

/**
 * Finds the level of each row by value, and has a rule translate it.
 *
 * <p>A file's types depend on its values, so new rows may hold as numbers what the training rows held as text, or the
 * reverse. Whichever side is text is read as the type of the other.
 */
final class LevelCoder implements EncodingRule.Coder {
    private final LevelRule rule;
    private final LevelRule.Translator translator;
    private final Run run;
    private final int position;
    private final Schema keySchema;
    private final Evaluator cast;
    private final KeyEncoder keys = KeyEncoder.of(0);
    private final KeyHashTable table;

    /** For each number of the table, from {@link KeyHashTable#ABSENT} up, the place among the levels. */
    private final int[] placeOfKey;

    private long unseen;
    private String firstUnseen = "";

    LevelCoder(LevelRule rule, Schema input, Run run) {
        this.rule = rule;
        this.translator = rule.newTranslator();
        this.run = run;
        this.position = input.position(rule.column());
        Field field = input.field(position);
        Type type = field.type().equals(Type.STRING) ? rule.levels().type() : field.type();
        this.keySchema = Schema.of(new Field(field.name(), type));
        this.cast =
                Evaluator.of(new Assignment(field.name(), Expr.col(field.name()).tryCast(type)), input);
        this.table = new KeyHashTable(run);
        this.placeOfKey = index(rule.levels(), type);
    }

    /** Of levels that are one value in this type, such as {@code 01} and {@code 1}, that which spells it plainly wins. */
    private int[] index(FittedLevels levels, Type type) {
        ColumnBuffer values = ColumnBuffer.of(type);
        int[] places = levels.readInto(values);
        Column column = values.column();
        int[] numbers = table.add(keys.encode(Chunk.of(keySchema, column)));
        int[] found = new int[table.size() + 1];
        found[0] = levels.size();
        int known = 0;
        for (int row = 0; row < places.length; row++) {
            boolean isNew = numbers[row] == known;
            if (isNew || column.text(row).equals(levels.text(places[row]))) {
                found[numbers[row] + 1] = places[row];
            }
            known += isNew ? 1 : 0;
        }
        return found;
    }

    @Override
    public Column[] encode(Chunk chunk, long rowsBefore) {
        Column original = chunk.column(position);
        boolean needsCast = !original.type().equals(keySchema.field(0).type());
        Column values = needsCast ? cast.evaluate(chunk) : original;
        int[] places = table.find(keys.encode(Chunk.of(keySchema, values)));
        for (int row = 0; row < chunk.size(); row++) {
            boolean isLost = needsCast && values.isNull(row) && !original.isNull(row);
            places[row] = placeOfKey[isLost ? 0 : places[row] + 1];
        }
        unseen = rowsBefore == 0 ? 0 : unseen;
        countUnseen(places, original);
        return translator.translate(places, original, rowsBefore);
    }

    private void countUnseen(int[] places, Column original) {
        boolean keepsNull = rule instanceof LabelRule;
        for (int row = 0; row < original.size(); row++) {
            if (places[row] == placeOfKey[0] && !(keepsNull && original.isNull(row)) && unseen++ == 0) {
                firstUnseen = original.isNull(row) ? "null" : Messages.quote(original.text(row));
            }
        }
    }

    @Override
    public void finish() {
        if (unseen > 0 && !rule.fateOfUnseen().isEmpty()) {
            run.notice(Messages.quote(rule.column()) + " has an unseen level in " + Messages.count(unseen, "row")
                    + ", first " + firstUnseen + ". Such rows " + rule.fateOfUnseen() + ".");
        }
    }
}
