package io.minke.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    private static List<Integer> orderOf(long seed, int threads) {
        World world = World.of(seed);
        world.dice().setRoughness(10);
        Executor executor = new Host(world, "a").start().threads("work", threads);
        List<Integer> order = new ArrayList<>();
        IntStream.range(0, 100).forEach(work -> executor.execute(() -> order.add(work)));
        world.scheduler().runFor(600_000);
        return order;
    }

    @Test
    void theSeedOrdersWorkUnlessOneThreadDoesIt() {
        assertThat(orderOf(1, 1)).hasSize(100).isSorted();
        assertThat(orderOf(1, 2)).hasSize(100).isEqualTo(orderOf(1, 2)).isNotEqualTo(orderOf(2, 2));
    }

    @Test
    void workWaitsOutAPauseAndIsLostInACrash() {
        World world = World.of(1);
        SimulatedProcess process = new Host(world, "a").start();
        List<Long> seconds = new ArrayList<>();
        process.every(1_000, () -> seconds.add(process.uptimeMillis() / 1_000));

        world.scheduler().after(1_500, process::pause);
        world.scheduler().after(5_000, process::resume);
        world.scheduler().after(6_500, process::die);
        world.scheduler().runFor(10_000);

        assertThat(seconds).containsExactly(1L, 5L, 6L);
    }

    @Test
    void anUncaughtExceptionEndsTheRun() {
        World world = World.of(1);
        world.scheduler().after(5, () -> Integer.parseInt("five"));

        assertThatThrownBy(() -> world.scheduler().runFor(10)).hasCauseInstanceOf(NumberFormatException.class);
    }
}
