package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Settings;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What was assumed of a file may explain its bad row, so it is said even if no row has been printed yet. */
class NoticesBeforeFailureTest {
    @ParameterizedTest
    @ValueSource(strings = {"name", "name,town"})
    void aSkippedTitleIsReported(String columns) {
        List<String> notices = new ArrayList<>();
        Pipeline rows = Pipeline.from(Csv.parse("Title\n\nname,town,age\n" + "Ada,Oslo,36\n".repeat(500) + "x,y,1,2\n"))
                .with(Settings.defaults().withNotices(notices::add))
                .select(columns.split(","));

        assertThatThrownBy(() -> rows.into(CsvSink.to(new ByteArrayOutputStream(), "out")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 504");
        assertThat(notices).singleElement().asString().contains("Title");
    }
}
