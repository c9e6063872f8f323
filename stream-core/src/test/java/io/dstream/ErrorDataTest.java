package io.dstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.DstreamException.Kind;
import io.dstream.expr.Expr;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorDataTest {
    private static final Remedy SKIP_FOOTER = Remedy.of("skip-footer").with(1);
    private static final Diagnostic TOTAL = Diagnostic.of("\"--skip-footer {0}\" is a total. Use ", SKIP_FOOTER, ".");

    record Reading(long speed) {}

    @Test
    void remedyIsAMethodInJavaAndAFlagInTheCommandAndOtherTextStaysAsItIs() {
        DataException failure = new DataException(TOTAL);

        assertThat(failure).hasMessage("\"--skip-footer {0}\" is a total. Use skipFooter(1).");
        assertThat(failure.diagnostic().withFlags())
                .isEqualTo("\"--skip-footer {0}\" is a total. Use --skip-footer 1.");
        assertThat(failure.remedies()).extracting(Remedy::option).containsExactly("skip-footer");
        assertThat(failure.kind()).isEqualTo(Kind.INVALID_DATA);
    }

    @Test
    void failureThatQuotesAnotherKeepsItsData() {
        DataException inner = new DataException(TOTAL.inColumn("fare").at(Place.line("a.csv", 9)));

        DataException outer = new DataException(Diagnostic.of("In the right table: ", inner));

        assertThat(outer.column()).contains("fare");
        assertThat(outer.place()).contains(Place.line("a.csv", 9));
        assertThat(outer.remedies()).containsExactly(SKIP_FOOTER);
    }

    @Test
    void plainListenerHearsJavasWording() {
        List<String> heard = new ArrayList<>();

        TOTAL.sendTo(heard::add);
        TOTAL.sendTo((Diagnostic.Listener) notice -> heard.add(notice.withFlags()));

        assertThat(heard).containsExactly(TOTAL.toString(), TOTAL.withFlags());
    }

    @Test
    void unknownColumnAndMalformedExpressionHaveKindsOfTheirOwn() {
        Schema schema = Schema.of(new Field("speed", Type.INT64));

        PlanException unknown = catchThrowableOfType(PlanException.class, () -> schema.position("sped"));
        PlanException malformed = catchThrowableOfType(PlanException.class, () -> Expr.parse("1 +"));

        assertThat(unknown.kind()).isEqualTo(Kind.UNKNOWN_COLUMN);
        assertThat(unknown.column()).contains("sped");
        assertThat(malformed.kind()).isEqualTo(Kind.SYNTAX_ERROR);
    }

    @Test
    void valueThatARecordCannotHoldHasItsColumnAndRow() {
        Source table = DataFrame.builder().add("speed", new double[] {1, 2.5}).build();

        RowException failure = catchThrowableOfType(
                RowException.class, () -> table.records(Reading.class).forEach(row -> {}));

        assertThat(failure.column()).contains("speed");
        assertThat(failure.place()).contains(Place.row("", 2));
    }
}
