package io.dstream.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Source;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.xlsx.Xlsx;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommonOptionsTest {
    private static final Path UNREAD = Path.of("unread");

    @Test
    void theSizeOfAChunkOutlastsLaterOptions() {
        List<Source> sources = List.of(
                Bcols.read(UNREAD).chunkSize(7).include("x"),
                Csv.read(UNREAD).chunkSize(7).noHeader(),
                Jsonl.read(UNREAD).chunkSize(7).multiline(),
                Lines.read(UNREAD).chunkSize(7).lineColumn("number"),
                Parquet.read(UNREAD).chunkSize(7).sourceColumn("file"),
                Partitioned.readCsv(UNREAD).chunkSize(7).sourceColumn("file").asText("x"),
                Xlsx.read(UNREAD).chunkSize(7).sheet("Sales"));

        assertThat(sources).extracting(Source::chunkSize).containsOnly(7);
    }

    @Test
    void anOptionLeavesItsSourceAsItWas() {
        Parquet parquet = Parquet.read(UNREAD);
        Csv csv = Csv.read(UNREAD);

        assertThat(List.<Source>of(parquet.chunkSize(7), parquet, csv.chunkSize(7), csv))
                .extracting(Source::chunkSize)
                .containsExactly(7, Source.DEFAULT_CHUNK_SIZE, 7, Source.DEFAULT_CHUNK_SIZE);
    }
}
