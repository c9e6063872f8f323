package io.dstream.testing.format.arrow;

import static io.dstream.testing.TableAssertions.assertRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.Stress;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.InterchangeTables;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The messages of Arrow's two formats, in the forms and sizes that other writers give them. */
class ArrowIpcTest {
    @TempDir
    Path folder;

    /** Writes one batch with Arrow's own writer, in which the last column holds a 7 and the others are null. */
    private Path write(Field... before) throws IOException {
        List<Field> fields = new ArrayList<>(List.of(before));
        fields.add(Field.nullable("v", new ArrowType.Int(32, true)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.create(new Schema(fields), memory);
                ArrowFileWriter writer = new ArrowFileWriter(root, null, Channels.newChannel(out))) {
            root.allocateNew();
            ((IntVector) root.getVector("v")).setSafe(0, 7);
            root.setRowCount(1);
            writer.writeBatch();
        }
        return Files.write(folder.resolve(before[0].getType().getTypeID() + ".arrow"), out.toByteArray());
    }

    private static ArrowRecordBatch batch(FieldVector vector, int rows) {
        vector.setValueCount(rows);
        return new VectorUnloader(VectorSchemaRoot.of(vector)).getRecordBatch();
    }

    /** Each word is a delta, and is followed by a batch of it, a null and the first word. */
    private static byte[] fileWithDeltas(String... words) throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(4, false, new ArrowType.Int(32, true));
        Schema schema =
                new Schema(List.of(new Field("a", new FieldType(true, ArrowType.Utf8.INSTANCE, encoding), null)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<ArrowBlock> dictionaries = new ArrayList<>();
        List<ArrowBlock> batches = new ArrayList<>();
        try (WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
                RootAllocator memory = new RootAllocator();
                VarCharVector values = new VarCharVector("values", memory);
                IntVector indexes = new IntVector("a", memory)) {
            out.write("ARROW1\0\0".getBytes(UTF_8));
            MessageSerializer.serialize(out, schema);
            for (int index = 0; index < words.length; index++) {
                values.reset();
                values.setSafe(0, words[index].getBytes(UTF_8));
                indexes.setSafe(0, index);
                indexes.setSafe(2, 0);
                try (ArrowDictionaryBatch delta = new ArrowDictionaryBatch(4, batch(values, 1), index > 0);
                        ArrowRecordBatch rows = batch(indexes, 3)) {
                    dictionaries.add(MessageSerializer.serialize(out, delta));
                    batches.add(MessageSerializer.serialize(out, rows));
                }
            }
            out.writeIntLittleEndian(-1);
            out.writeIntLittleEndian(0);
            out.writeIntLittleEndian((int) out.write(new ArrowFooter(schema, dictionaries, batches), false));
            out.write("ARROW1".getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @EveryMode
    void dictionaryDeltasAddToTheDictionary(Mode mode) throws IOException {
        byte[] bytes = fileWithDeltas("x", "y", "z");
        Path file = Files.write(folder.resolve("a.arrow"), bytes);
        for (Arrow source : List.of(Arrow.read(file), Arrow.read(new ByteArrayInputStream(bytes), "piped"))) {
            assertRows(Pipeline.from(source).with(mode.settings()), "a\nx\n\nx\ny\n\nx\nz\n\nx\n");
        }
    }

    @EveryMode
    void dictionaryIsNotReplacedUnderTheBatchesBeforeIt(Mode mode) throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(4, false, new ArrowType.Int(32, true));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringBuilder expected = new StringBuilder("a,n\n");
        try (WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
                RootAllocator memory = new RootAllocator();
                VarCharVector values = new VarCharVector("values", memory);
                IntVector indexes = new IntVector("a", memory)) {
            MessageSerializer.serialize(
                    out,
                    new Schema(List.of(new Field("a", new FieldType(true, ArrowType.Utf8.INSTANCE, encoding), null))));
            for (int word = 0; word < 30; word++) {
                values.reset();
                values.setSafe(0, ("word " + word).getBytes(UTF_8));
                indexes.setSafe(0, 0);
                try (ArrowDictionaryBatch replacement = new ArrowDictionaryBatch(4, batch(values, 1), false);
                        ArrowRecordBatch rows = batch(indexes, 1)) {
                    MessageSerializer.serialize(out, replacement);
                    for (int repeat = 0; repeat < 3; repeat++) {
                        MessageSerializer.serialize(out, rows);
                    }
                }
                expected.append("word ").append(word).append(",3\n");
            }
            out.writeIntLittleEndian(-1);
            out.writeIntLittleEndian(0);
        }
        Path file = Files.write(folder.resolve("replaced.arrows"), bytes.toByteArray());

        assertRows(
                Pipeline.from(Arrow.read(file)).with(mode.settings()).aggregate(List.of("a"), "n = count()"),
                expected.toString());
    }

    @Test
    void nullsWithAnEmptyDictionaryOfWideDecimalsCanBeComputedWith() throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(4, false, new ArrowType.Int(32, true));
        ArrowType wide = new ArrowType.Decimal(30, 2, 128);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
                RootAllocator memory = new RootAllocator();
                FieldVector values = Field.nullable("values", wide).createVector(memory);
                IntVector indexes = new IntVector("v", memory);
                ArrowDictionaryBatch empty = new ArrowDictionaryBatch(4, batch(values, 0), false);
                ArrowRecordBatch nulls = batch(indexes, 3)) {
            MessageSerializer.serialize(
                    out, new Schema(List.of(new Field("v", new FieldType(true, wide, encoding), null))));
            MessageSerializer.serialize(out, empty);
            MessageSerializer.serialize(out, nulls);
            out.writeZeros(Integer.BYTES);
        }

        assertRows(
                Pipeline.from(Arrow.read(new ByteArrayInputStream(bytes.toByteArray()), "piped"))
                        .mutate("next = v + 1"),
                "v,next\n,\n,\n,\n");
    }

    @Test
    void unsupportedColumnsAreAnErrorOnlyIfTheyAreRead() throws IOException {
        Field item = Field.nullable("item", ArrowType.Utf8View.INSTANCE);
        Pipeline table = Pipeline.from(Arrow.read(write(
                Field.nullable("months", new ArrowType.Interval(IntervalUnit.YEAR_MONTH)),
                Field.nullable("wide", new ArrowType.Decimal(50, 0, 256)),
                new Field("views", FieldType.nullable(ArrowType.ListView.INSTANCE), List.of(item)),
                new Field(
                        "either",
                        FieldType.nullable(new ArrowType.Union(UnionMode.Sparse, new int[] {0})),
                        List.of(Field.nullable("a", ArrowType.Bool.INSTANCE))))));

        assertRows(table.select("v"), "v\n7\n");
        assertThatThrownBy(table.select("v", "wide")::memCopy)
                .hasMessageContaining("column \"wide\": Arrow's type Decimal(50, 0, 256) is not supported");
    }

    @Test
    void decimalsOf32BitsAreRead() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
                RootAllocator memory = new RootAllocator();
                IntVector unscaled = new IntVector("v", memory)) {
            MessageSerializer.serialize(out, new Schema(List.of(Field.nullable("v", new ArrowType.Decimal(5, 1, 32)))));
            unscaled.setSafe(0, -15);
            try (ArrowRecordBatch rows = batch(unscaled, 2)) {
                MessageSerializer.serialize(out, rows);
            }
            out.writeZeros(Integer.BYTES);
        }
        assertRows(Arrow.read(new ByteArrayInputStream(bytes.toByteArray()), "piped"), "v\n-1.5\n\n");
    }

    @Test
    void aCutBetweenTwoBatchesIsNeverSilent() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Csv.parse("a\n1\n").into(ArrowSink.to(out, "out"));
        byte[] cut = Arrays.copyOf(out.toByteArray(), out.size() - Long.BYTES);
        List<String> notices = new ArrayList<>();
        Arrow stream = Arrow.read(Files.write(folder.resolve("a.arrows"), cut));
        assertRows(Pipeline.from(stream).with(Settings.defaults().withNotices(notices::add)), "a\n1\n");
        assertThat(notices).singleElement().asString().contains("a.arrows lacks the mark", "may be cut off");

        out.reset();
        out.writeBytes("ARROW1\0\0".getBytes(UTF_8));
        out.writeBytes(cut);
        assertThatThrownBy(Arrow.read(new ByteArrayInputStream(out.toByteArray()), "piped")::memCopy)
                .hasMessageContaining("it lacks the index at its end");
    }

    @Test
    void damageIsNotDescribedInTheWordsOfTheJvm() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Csv.parse("a,b\n1,x\n").into(ArrowSink.to(out, "out"));
        List<String> messages = new ArrayList<>();
        for (int position = 0; position < out.size(); position++) {
            byte[] damaged = out.toByteArray();
            damaged[position] = 0;
            try {
                Arrow.read(new ByteArrayInputStream(damaged), "piped").memCopy();
            } catch (DstreamException refused) {
                messages.add(refused.getMessage());
            }
        }

        assertThat(messages).isNotEmpty().noneMatch(message -> message.contains("Cannot invoke"));
    }

    @Test
    void filesAreUnitedByName() {
        Path first = folder.resolve("a.arrow");
        Path second = folder.resolve("b.arrow");
        Csv.parse("a,b\n1,2\n").into(ArrowSink.to(first));
        Csv.parse("c,a\nx,1.5\n").into(ArrowSink.to(second));
        assertRows(Arrow.read(first, second), "a,b,c\n1.0,2,\n1.5,,x\n");
    }

    @Test
    void theNullTypeHasNoTypeUnlessAnotherFileGivesItOne() throws IOException {
        Path nulls = write(Field.nullable("k", ArrowType.Null.INSTANCE));
        assertRows(Pipeline.from(Arrow.read(nulls)).stack(Csv.parse("k,v\n1.5,3\n")), "k,v\n,7\n1.5,3\n");

        Path strings = write(Field.nullable("k", ArrowType.Utf8.INSTANCE));
        assertThat(Inference.isUntyped(Arrow.read(nulls, strings).schema().field(0)))
                .isFalse();
    }

    @Test
    void buffersOnDiskGiveTheSameValuesOfEveryType() throws IOException {
        DataFrame table = InterchangeTables.of(new Random(8), 300);
        Path file = folder.resolve("a.arrow");
        Settings spilling = Stress.apply(Settings.defaults().withMemory(1 << 20), Set.of(Stress.FORCED_SPILL));
        for (ArrowSink sink : List.of(
                ArrowSink.to(file),
                ArrowSink.to(file).lz4(),
                ArrowSink.to(file).zstd().streamFormat())) {
            table.into(sink);
            InterchangeTables.assertSame(Pipeline.from(Arrow.read(file)).with(spilling), table);
            Arrow piped = Arrow.read(new ByteArrayInputStream(Files.readAllBytes(file)), "piped");
            InterchangeTables.assertSame(Pipeline.from(piped).with(spilling), table);
        }
    }

    @Test
    void aRowThatExpandsBeyondTheBudgetIsRefusedByName() {
        Path file = folder.resolve("a.arrow");
        Typed.column(Type.STRING, "a", "x".repeat(9 << 20))
                .into(ArrowSink.to(file).zstd());
        assertThatThrownBy(
                        Pipeline.from(Arrow.read(file)).with(Settings.defaults().withMemory(32 << 20))::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("One row of", "a.arrow", "8 MiB");
    }

    /** Polars fails on decimals that are marked as not compressed. */
    @Test
    void evenOneDecimalIsCompressed() throws IOException {
        DataFrame table = Typed.column(Type.decimal(5, 2), new BigDecimal("1.25"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (ArrowSink sink : List.of(
                ArrowSink.to(out, "out").zstd(), ArrowSink.to(out, "out").lz4())) {
            out.reset();
            table.into(sink);
            try (RootAllocator memory = new RootAllocator();
                    ReadChannel in =
                            new ReadChannel(Channels.newChannel(new ByteArrayInputStream(out.toByteArray())))) {
                MessageSerializer.deserializeSchema(in);
                try (ArrowRecordBatch batch = MessageSerializer.deserializeRecordBatch(in, memory)) {
                    assertThat(batch.getBuffers().get(1).getLong(0)).isEqualTo(16);
                }
            }
            assertRows(Arrow.read(new ByteArrayInputStream(out.toByteArray()), "piped"), "v\n1.25\n");
        }
    }
}
