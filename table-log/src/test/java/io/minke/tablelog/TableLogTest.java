package io.minke.tablelog;

import static io.minke.tablelog.Logs.SCHEMA;
import static io.minke.tablelog.Logs.append;
import static io.minke.tablelog.Logs.contents;
import static io.minke.tablelog.Logs.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableLogTest {
    private static TableLog log(long limitBytes, String... keys) {
        return new TableLog(
                "numbers",
                SCHEMA,
                List.of(keys),
                MemoryStorage.sharing(limitBytes).get());
    }

    @Test
    void aRepeatIsDroppedAndAGapIsRefused() {
        TableLog log = log(1000);
        append(log, "p", 0, 0, false, rows(1));
        append(log, "p", 0, 0, false, rows(1));
        append(log, "p", 0, 1, true, rows(2));
        append(log, "p", 0, 1, true, rows(2));
        assertThatThrownBy(() -> append(log, "p", 2, 0, true, rows(9))).hasMessageContaining("expects step 1");
        assertThat(contents(log)).containsExactly(1L, 2L);
    }

    @Test
    void everyReaderGetsTheStepsAsTheyWereAppendedWhateverTheirSizes() {
        TableLog log = log(1 << 30);
        Random random = new Random(1);
        List<String> entries = new ArrayList<>();
        int count = 0;
        for (int step = 0; step < 5000; step++) {
            int fragments = random.nextInt(600) == 0 ? 2 : 1;
            for (int fragment = 0; fragment < fragments; fragment++) {
                int[] values = IntStream.range(count, count + 1 + random.nextInt(random.nextInt(600) == 0 ? 500 : 64))
                        .toArray();
                append(log, "p", step, fragment, fragment == fragments - 1, rows(values));
                entries.add(step + " " + (fragment == fragments - 1) + " " + count + " " + values.length);
                count += values.length;
            }
        }
        LogCursor cursor = log.readFrom(0);
        assertThat(Stream.generate(cursor::next)
                        .takeWhile(Objects::nonNull)
                        .map(entry -> entry.step() + " " + entry.last() + " " + entry.firstOffset() + " "
                                + entry.rows().rowCount()))
                .isEqualTo(entries);
        for (int offset = 0; offset < count; offset += random.nextInt(20_000)) {
            assertThat(contents(log.readFrom(offset)))
                    .isEqualTo(LongStream.range(offset, count).boxed().toList());
        }
    }

    @Test
    void aStepIsSeenWholeOrNotAtAll() {
        TableLog log = log(1000);
        append(log, "p", 0, 0, false, rows(1));
        append(log, "q", 0, 0, true, rows(7));
        assertThat(contents(log)).containsExactly(7L);
        append(log, "p", 0, 1, true, rows(2));
        assertThat(contents(log)).containsExactly(7L, 1L, 2L);
    }

    @Test
    void aStepThatDoesNotFitInMemoryLeavesNothingBehind() {
        TableLog log = log(12);
        append(log, "p", 0, 0, false, rows(1, 2));
        assertThatThrownBy(() -> append(log, "p", 0, 1, true, rows(3, 4))).hasMessageContaining("memory");
        append(log, "p", 0, 0, true, rows(5, 6, 7));
        assertThat(contents(log)).containsExactly(5L, 6L, 7L);
    }

    @Test
    void aKeyedTableKeepsTheFirstRowOfEachKey() {
        TableLog log = log(1000, "n");
        append(log, "p", 0, 0, true, rows(1, 2, 1));
        append(log, "p", 1, 0, true, rows(2));
        append(log, "p", 2, 0, true, rows(3, 1));
        assertThat(contents(log)).containsExactly(1L, 2L, 3L);
        assertThat(log.extent().end().steps()).isEqualTo(2);
    }

    @Test
    void aWaitEndsWithItsStepOrWithTheProducersFailure() {
        TableLog log = log(1000);
        CompletableFuture<Void> first = log.await("p", 1);
        CompletableFuture<Void> second = log.await("p", 2);
        assertThat(first).isNotDone();
        append(log, "p", 0, 0, true, rows());
        log.setFailure("p", "a bad row");
        assertThat(first).isCompleted();
        assertThatThrownBy(second::join).hasMessageContaining("a bad row");
    }

    @Test
    void aWaitWorksAgainOnceTheFailureIsCleared() {
        TableLog log = log(1000);
        log.setFailure("p", "stopped");
        assertThat(log.await("p", 1)).isCompletedExceptionally();
        log.setFailure("p", null);
        CompletableFuture<Void> wait = log.await("p", 1);
        assertThat(wait).isNotDone();
        append(log, "p", 0, 0, true, rows(1));
        assertThat(wait).isCompleted();
    }

    @Test
    void aStepThatIsBegunAgainKeepsOnlyItsNewFragments() {
        TableLog log = log(1000);
        append(log, "p", 0, 0, false, rows(1));
        append(log, "p", 0, 1, false, rows(2));
        append(log, "p", 0, 0, true, rows(3));
        assertThat(contents(log)).containsExactly(3L);
    }

    @Test
    void aLateFragmentOfAnEarlierStreamDoesNotBeginTheStepAgain() {
        TableLog log = log(1000);
        log.append(new FragmentLabel("p", 0, 0, false, false, 2), rows(1)).join();
        log.append(new FragmentLabel("p", 0, 1, false, false, 2), rows(2)).join();
        log.append(new FragmentLabel("p", 0, 0, false, false, 1), rows(1)).join();
        log.append(new FragmentLabel("p", 0, 2, true, false, 2), rows(3)).join();
        assertThat(contents(log)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void onlyAProducerThatHasWrittenNothingMayBeginLater() {
        TableLog log = log(1000);
        log.append(new FragmentLabel("p", 7, 0, true, true), rows()).join();
        assertThat(log.await("p", 8)).isCompleted();
        assertThatThrownBy(() -> log.append(new FragmentLabel("p", 9, 0, true, true), rows(9))
                        .join())
                .hasMessageContaining("expects step 8");
        append(log, "p", 8, 0, true, rows(1));
        assertThat(contents(log)).containsExactly(1L);
    }

    @Test
    void anAppendWithoutAProducerIsOneStepOfAnySizeEachTime() {
        TableLog log = log(1 << 20);
        log.append(FragmentLabel.NO_PRODUCER, rows(new int[20_000])).join();
        log.append(FragmentLabel.NO_PRODUCER, rows(new int[20_000])).join();
        assertThat(log.extent().end()).isEqualTo(new Position(4, 2, 40_000));
    }

    @Test
    void theFragmentsOfAVanishedClientGiveTheirMemoryBack() {
        TableLog log = log(12);
        append(log, "gone", 0, 0, false, rows(1, 2, 3));
        log.discardAbandonedSteps();
        assertThatThrownBy(() -> append(log, "p", 0, 0, true, rows(4))).hasMessageContaining("memory");
        log.discardAbandonedSteps();
        append(log, "p", 0, 0, true, rows(4));
        assertThatThrownBy(() -> append(log, "gone", 0, 1, true, rows(5))).hasMessageContaining("fragment 0");
        assertThat(contents(log)).containsExactly(4L);
    }

    @Test
    void aSupersededDeploymentCannotBeginAgainTheStepOfItsSuccessor() {
        TableLog log = new TableLog(
                "numbers",
                Logs.SCHEMA,
                List.of(),
                MemoryStorage.sharing(1 << 20).get());
        log.append(new FragmentLabel("graph 1 sink", 0, 0, false, false, 2), Logs.rows(1))
                .join();
        assertThatThrownBy(() -> log.append(new FragmentLabel("graph 1 sink", 0, 0, true, false, 1), Logs.rows(9)))
                .hasMessageContaining("deployed again");
        log.append(new FragmentLabel("graph 1 sink", 0, 1, true, false, 2), Logs.rows(2))
                .join();
        assertThat(Logs.contents(log)).containsExactly(1L, 2L);
    }
}
