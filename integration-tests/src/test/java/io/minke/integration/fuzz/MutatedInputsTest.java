package io.minke.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fuzz targets' properties, on seeded changes to their samples. */
class MutatedInputsTest {
    private static final int[] EDGES = {0, 1, -1, 127, 65_536, 1 << 28, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @ParameterizedTest
    @CsvSource({"parser, 4000", "batch, 10000", "log, 3000", "snapshot, 3000", "ddb, 10000"})
    void anInputIsTakenOrClearlyRefused(String name, int count) throws IOException {
        Target target = Target.named(name);
        List<byte[]> samples = target.samples();
        for (byte[] sample : samples) {
            assertThat(target.takes(sample))
                    .as("sample %d", samples.indexOf(sample))
                    .isTrue();
        }
        int taken = 0;
        for (int seed = 0; seed < count; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] input = samples.get(random.nextInt(samples.size()));
            for (int changes = random.nextInt(1, 4); changes > 0 && input.length > Integer.BYTES; changes--) {
                input = changed(input, samples.get(random.nextInt(samples.size())), random);
            }
            try {
                taken += target.takes(input) ? 1 : 0;
            } catch (RuntimeException | AssertionError | OutOfMemoryError | StackOverflowError fault) {
                throw new AssertionError("seed " + seed + ": " + HexFormat.of().formatHex(input), fault);
            }
        }
        assertThat(taken).isBetween(count / 100, count - count / 10);
    }

    private static byte[] changed(byte[] input, byte[] other, SplittableRandom random) {
        int place = random.nextInt(input.length - Integer.BYTES + 1);
        ByteBuffer copy = ByteBuffer.wrap(input.clone());
        switch (random.nextInt(4)) {
            case 0 -> copy.put(place, (byte) (input[place] ^ (1 << random.nextInt(8))));
            case 1 -> copy.put(place, other[random.nextInt(other.length)]);
            case 2 ->
                copy.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                        .putInt(place, EDGES[random.nextInt(EDGES.length)]);
            default -> {
                int from = random.nextInt(other.length);
                int length = random.nextInt(Math.min(16, other.length - from));
                int resume = Math.min(input.length, place + random.nextInt(16));
                copy = ByteBuffer.allocate(place + length + input.length - resume)
                        .put(input, 0, place)
                        .put(other, from, length)
                        .put(input, resume, input.length - resume);
            }
        }
        return copy.array();
    }
}
