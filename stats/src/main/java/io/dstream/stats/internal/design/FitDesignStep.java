package io.dstream.stats.internal.design;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.transforms.step.SurveyStep;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the levels of a formula's variables in its input. */
public record FitDesignStep(Formula formula) implements SurveyStep {
    @Override
    public DesignMatrix after(Source input) {
        return Driver.run(input.settings(), run -> design(input, run));
    }

    @Override
    public String describe() {
        return "design " + formula;
    }

    private DesignMatrix design(Source table, Run run) {
        // The design is about to be applied to the same table, which may be a pipe.
        run.expectResets();
        Schema schema = table.draftSchema(run);
        ModelTerms terms = formula.terms(schema, new BitSet());
        Map<Integer, LevelReader> readers = new LinkedHashMap<>();
        BitSet columns = new BitSet();
        for (int index = 0; index < terms.variables().size(); index++) {
            VariableReader reader = VariableReader.learning(terms.variables().get(index), schema);
            // Numbers are asked for too, so that one that proves to be text starts the run again.
            columns.or(reader.reads());
            if (reader instanceof LevelReader ofLevels) {
                readers.put(index, ofLevels);
            }
        }
        try (Dstream rows = table.scan(new Request(run, columns))) {
            for (long before = 0;
                    !readers.isEmpty() && rows.next();
                    before += rows.chunk().size()) {
                try {
                    readers.values().forEach(reader -> reader.read(rows.chunk()));
                } catch (RowException bad) {
                    throw bad.at(before + bad.row());
                }
            }
        }
        Map<Integer, List<String>> levels = new HashMap<>();
        readers.forEach((index, reader) -> levels.put(index, reader.texts(reader.inOrder(reader.all()))));
        return DesignMatrix.of(terms, levels);
    }
}
