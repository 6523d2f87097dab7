package io.minke.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.columnar.DataException;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.TableValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Bytes are refused, or are rows that can be printed and that come back the same from another encoding. */
final class BatchTarget implements Target {
    static Batch table(String script) {
        return ((TableValue) PortableCode.read(script)).toBatch();
    }

    static List<String> cells(Batch rows) {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < rows.schema().size(); column++) {
            for (int row = 0; row < rows.rowCount(); row++) {
                cells.add(rows.column(column).getText(row));
            }
        }
        return cells;
    }

    @Override
    public List<byte[]> samples() {
        return Stream.of(
                        "true false as b, 'a' 'b' as c, 1h 2h as h, 1 NULL as i, 1l 2l as l, 1.5f 2f as f, 0.5 NULL as d",
                        "symbol(`a`b`a) as s, `x`y`z as t, blob(`p`q`r) as b",
                        "2024.01.02 + 0 1 as d, 2024.01M + 0 1 as m, 09:30:00.000 + 0 1 as t, nanotimestamp(1 2) as n",
                        "decimal32(1 2, 2) as a, decimal64(1 2, 9) as b, decimal128(1 2, 20) as c",
                        "arrayVector(1 3, 1 2 3) as i, arrayVector(2 3, decimal128(1 2 3, 1)) as d",
                        "uuid(['5d212a78-cc48-e3b1-4235-b4d91473ee87']) as u, ipaddr(['10.0.0.1']) as a, [complex(1, 2)] as c")
                .map(columns -> BatchCodec.encode(table("table(" + columns + ")")))
                .toList();
    }

    @Override
    public boolean takes(byte[] input) {
        Batch rows;
        try {
            rows = BatchCodec.decode(ByteBuffer.wrap(input));
        } catch (DataException refusal) {
            return false;
        }
        Batch again = BatchCodec.decode(ByteBuffer.wrap(BatchCodec.encode(rows)));
        assertThat(again.schema()).isEqualTo(rows.schema());
        assertThat(cells(again)).isEqualTo(cells(rows));
        return true;
    }
}
