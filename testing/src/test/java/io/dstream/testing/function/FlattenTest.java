package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;

class FlattenTest {
    private static Pipeline events(Mode mode) {
        return mode.csv("""
                id,at,tags
                1,"{""mag"":2.5,""geo"":{""x"":1}}","[""a"",""b""]"
                2,,[]
                3,"{""mag"":4.5}",
                4,"{""mag"":3.5,""geo"":{""x"":7}}","[""c""]"
                5,,[]
                """)
                .convert("at", Type.parse("record<mag: float64, geo: record<x: int64>>"))
                .convert("tags", Type.parse("list<string>"));
    }

    @EveryMode
    void fieldsAtAnyDepthTakeThePlaceOfTheirRecord(Mode mode) {
        assertRows(events(mode).flatten().mutate("tags = length(tags)"), """
                id,at.mag,at.geo.x,tags
                1,2.5,1,2
                2,,,0
                3,4.5,,
                4,3.5,7,1
                5,,,0
                """);
    }

    @EveryMode
    void noColumnIsLostToAField(Mode mode) {
        assertThatThrownBy(events(mode).rename("id", "at.mag").flatten("at")::schema)
                .hasMessageContaining("second column \"at.mag\"");
        assertThatThrownBy(events(mode).flatten("tags")::schema).hasMessageContaining("use ungroup");
    }

    @EveryMode
    void aFieldIsAKeyOfASort(Mode mode) {
        Pipeline sorted = events(mode).sort("at.mag:desc", "-id");

        assertThat(sorted.schema().names()).containsExactly("id", "at", "tags");
        assertRows(sorted.select("id"), "id\n3\n4\n1\n5\n2\n");
        assertThat(sorted.head(2).explain()).contains("(keeps the first 2)");
    }

    @EveryMode
    void ungroupCanKeepEmptyAndNullLists(Mode mode) {
        assertRows(events(mode).ungroupKeepingEmpty().select("id", "tags"), "id,tags\n1,a\n1,b\n2,\n3,\n4,c\n5,\n");
        assertRows(events(mode).filter("id = 2").ungroupKeepingEmpty().select("id", "tags"), "id,tags\n2,\n");
        assertThat(mode.notices()).isEmpty();
    }
}
