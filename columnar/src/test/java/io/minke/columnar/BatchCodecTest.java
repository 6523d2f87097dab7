package io.minke.columnar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchCodecTest {
    private static Batch decode(byte[] bytes) {
        return BatchCodec.decode(ByteBuffer.wrap(bytes));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 300})
    void aSliceOfEveryTypeComesBackUnchanged(int count) {
        Batch rows = RandomColumns.everyType(count, count + 9).slice(5, 5 + count);
        Batch decoded = decode(BatchCodec.encode(rows));
        assertThat(decoded.schema()).isEqualTo(rows.schema());
        assertThat(RandomColumns.values(decoded)).isEqualTo(RandomColumns.values(rows));
    }

    @Test
    void theStoredFormIsFixedAndCarriesOnlyTheSymbolsInUse() {
        Batch rows = Batch.of(
                List.of("s", "n"),
                List.of(
                        Column.ofTexts(DataType.SYMBOL, List.of("unused", "A")),
                        Column.ofLongs(DataType.LONG, 0, 258)));
        assertThat(HexFormat.of().formatHex(BatchCodec.encode(rows.slice(1, 2))))
                .isEqualTo(String.join(
                        "",
                        "4d4e4b42",
                        "01",
                        "02000000",
                        "01000000",
                        "0100000073",
                        "11",
                        "01000000",
                        "0100000041",
                        "01000000",
                        "010000006e",
                        "05",
                        "0201000000000000"));
    }

    @Test
    void anyOtherLengthIsRefused() {
        byte[] bytes = BatchCodec.encode(RandomColumns.everyType(1, 3));
        for (int length = 0; length <= bytes.length + 1; length++) {
            byte[] cut = Arrays.copyOf(bytes, length);
            if (length != bytes.length) {
                assertThatThrownBy(() -> decode(cut))
                        .isInstanceOf(DataException.class)
                        .hasMessageStartingWith("not a valid batch");
            }
        }
    }

    @Test
    void aDamagedByteGivesReadableRowsOrAClearError() {
        byte[] bytes = BatchCodec.encode(RandomColumns.everyType(2, 3));
        int refused = 0;
        for (int place = 0; place < bytes.length; place++) {
            for (int flipped : new int[] {0x01, 0x7f, 0x80, 0xff}) {
                byte[] damaged = bytes.clone();
                damaged[place] ^= (byte) flipped;
                try {
                    assertThat(RandomColumns.values(decode(damaged)).toString()).isNotEmpty();
                } catch (DataException clear) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(bytes.length);
    }

    @Test
    void aLaterVersionIsNamed() {
        byte[] bytes = BatchCodec.encode(RandomColumns.everyType(3, 1));
        bytes[4] = 2;
        assertThatThrownBy(() -> decode(bytes)).hasMessageContaining("has format 2, and this release reads format 1");
    }

    @ParameterizedTest
    @CsvSource({"BOOL, 2", "BOOL, -1", "CHAR, 128", "SHORT, -32768"})
    void aValueThatItsTypeCannotHoldIsRefused(DataType type, int value) {
        byte[] bytes = BatchCodec.encode(Batch.of(List.of("a"), List.of(Column.ofInts(type, value))));
        assertThatThrownBy(() -> decode(bytes)).hasMessageContaining("out of its type's range");
    }

    @Test
    void aDurationOfNoKnownUnitIsRefused() {
        byte[] bytes = BatchCodec.encode(Batch.of(List.of("a"), List.of(Column.ofLongs(DataType.DURATION, 11))));
        assertThatThrownBy(() -> decode(bytes)).hasMessageContaining("unknown unit");
    }
}
