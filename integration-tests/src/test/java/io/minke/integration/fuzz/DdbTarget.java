package io.minke.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import com.xxdb.data.BasicLongVector;
import com.xxdb.data.BasicSymbolVector;
import com.xxdb.data.BasicTable;
import com.xxdb.io.LittleEndianDataOutputStream;
import io.minke.columnar.BatchCodec;
import io.minke.ddb.wire.Input;
import io.minke.ddb.wire.MalformedException;
import io.minke.ddb.wire.Replies;
import io.minke.ddb.wire.Request;
import io.minke.ddb.wire.RequestDecoder;
import io.minke.ddb.wire.RequestMemory;
import io.minke.ddb.wire.ValueEncoder;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Bytes are refused, or are a request whose values come back the same from a reply. Neither takes much memory. */
final class DdbTarget implements Target {
    private static final long MEMORY_BYTES = 32 << 20;
    private static final String CALL = "API2 7 14 / 32_1_4_64__0\nfunction\nf\n1\n1";

    private static byte[] requestWith(Value value, boolean compressed) {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        new Replies((bytes, count, last) -> reply.write(bytes, 0, count), 7)
                .succeed(new ValueEncoder(compressed).encode(value));
        return bytes(CALL + reply.toString(StandardCharsets.ISO_8859_1).substring("7 1 1\nOK\n".length()));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public List<byte[]> samples() throws IOException {
        List<byte[]> samples = new ArrayList<>(List.of(
                bytes("API 0 26\nconnect\nlogin\nadmin\n123456"), bytes("API 7 10 / 16_1_4_2__8192\nscript\n1+1")));
        for (byte[] batch : new BatchTarget().samples()) {
            Value table = Value.of(BatchCodec.decode(ByteBuffer.wrap(batch)));
            samples.addAll(List.of(requestWith(table, false), requestWith(table, true)));
        }
        Stream.of(
                        "(5m, 1:2, NULL, (\"名\", decimal128(1, 2)))",
                        "dict(`a`b, (1, set(2 3)))",
                        "matrix(1 2, 3 4).rename!(`r`s, 5 6)")
                .forEach(script -> samples.add(requestWith(PortableCode.read(script), false)));
        // Only clients write this compression, and symbol lists that are shared.
        BasicLongVector numbers = new BasicLongVector(new long[] {5, 7, Long.MIN_VALUE, 900, -70_000, 1L << 40});
        numbers.setCompressedMethod(BasicLongVector.COMPRESS_DELTA);
        BasicSymbolVector symbols = new BasicSymbolVector(List.of("a", "b", "", "a", "c", "a"));
        BasicTable table = new BasicTable(List.of("n", "s", "t"), List.of(numbers, symbols, symbols));
        for (boolean compressed : List.of(true, false)) {
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            request.writeBytes(bytes(CALL));
            LittleEndianDataOutputStream out = new LittleEndianDataOutputStream(request);
            if (compressed) {
                table.writeCompressed(out);
            } else {
                table.write(out);
            }
            samples.add(request.toByteArray());
        }
        return samples;
    }

    /** The bytes come a few at a time, as they may from a socket. */
    private static Request decode(byte[] input, int piece) {
        ByteArrayInputStream bytes = new ByteArrayInputStream(input);
        try (RequestMemory.Share memory = new RequestMemory(MEMORY_BYTES).share(true)) {
            return RequestDecoder.read(
                    new Input((target, offset, most) -> bytes.read(target, offset, Math.min(most, piece))), memory);
        }
    }

    private static long allocated() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @Override
    public boolean takes(byte[] input) {
        long before = allocated();
        Request request;
        try {
            request = decode(input, 1 + input.length % 13);
        } catch (MalformedException refusal) {
            return false;
        } finally {
            assertThat(allocated() - before).isLessThan(8 * MEMORY_BYTES);
        }
        if (request.refusal() != null) {
            return false;
        } else if (request.kind() == Request.Kind.CONNECT) {
            return true; // Its user and password are lines of the command, which may hold a NUL.
        }
        if (request.kind() == Request.Kind.CONNECT) {
            // Its name and password are lines of the command, which no reply carries.
            return true;
        }
        for (Value value : request.values()) {
            byte[] plain = requestWith(value, false);
            Request again = decode(requestWith(value, true), Integer.MAX_VALUE);
            assertThat(again.refusal()).isNull();
            assertThat(requestWith(again.values().get(0), false)).isEqualTo(plain);
        }
        return true;
    }
}
