package io.minke.datanode;

import static io.minke.datanode.TestNode.graph;
import static io.minke.datanode.TestNode.request;
import static io.minke.proto.GraphStatus.GRAPH_STATUS_BUILDING;
import static io.minke.proto.GraphStatus.GRAPH_STATUS_STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status.Code;
import io.minke.proto.BadRow;
import io.minke.proto.CheckpointConfig;
import io.minke.proto.CheckpointJob;
import io.minke.proto.CheckpointPart;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.Done;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphRecord;
import io.minke.proto.TablesGrpc;
import io.minke.tablelog.disk.StoredFiles;
import io.minke.worker.Inlet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RegionsTest {
    private static final CheckpointPace EVERY_TWO_STEPS = new CheckpointPace(Long.MAX_VALUE, 2);
    private static final long CAP_BYTES = 64_000;

    @TempDir
    Path directory;

    private TestNode node;

    private void start(CheckpointPace pace) throws IOException {
        node = new TestNode(directory, CAP_BYTES, pace);
        node.assign();
    }

    @AfterEach
    void stop() {
        node.close();
    }

    private Inlet deploy(long epoch) {
        return node.deploy(graph(GRAPH_STATUS_BUILDING, epoch));
    }

    private void appendSteps(int count) {
        IntStream.range(0, count).forEach(node::append);
    }

    private void checkpointThreeTimes() {
        Inlet inlet = deploy(0);
        for (long steps = 2; steps <= 6; steps += 2) {
            appendSteps(2);
            assertThat(node.drain(inlet)).endsWith("barrier " + steps);
            node.saveAll(steps);
        }
    }

    private Path partFile(long steps, int task) {
        return directory.resolve("parts/5-0/" + node.checkpointAt.get(steps) + "-" + task + ".part");
    }

    private void damage(long steps, int task) throws IOException {
        Path file = partFile(steps, task);
        byte[] bytes = Files.readAllBytes(file);
        bytes[25]++;
        Files.write(file, bytes);
    }

    @Test
    void theStartOfARegionIsFixedOnce() throws IOException {
        start(CheckpointPace.DEFAULT);
        GraphRecord.Builder latest = graph(GRAPH_STATUS_BUILDING, 0).toBuilder();
        latest.getPlanBuilder().setFromLatest(true);
        appendSteps(2);
        assertThat(node.drain(node.deploy(latest.build()))).containsExactly("start 2");
        appendSteps(1);
        node.restart();
        assertThat(node.drain(node.deploy(latest.setEpoch(1).build()))).containsExactly("start 2", 2L);
    }

    @Test
    void aRegionResumesFromItsNewestCheckpointAndKeepsTwo() throws IOException {
        start(EVERY_TWO_STEPS);
        checkpointThreeTimes();
        appendSteps(1);
        node.restart();
        assertThat(node.drain(deploy(1))).containsExactly("restore 6", 6L);
        assertThat(node.load(1, 6, 1)).isEqualTo("task 1 after 6");
        assertThat(StoredFiles.list(directory.resolve("parts/5-0")))
                .containsExactly(partFile(4, 0), partFile(4, 1), partFile(6, 0), partFile(6, 1));
        node.assign();
        assertThat(directory.resolve("regions")).isEmptyDirectory();
        assertThat(directory.resolve("parts")).isEmptyDirectory();
    }

    @Test
    void aDamagedCheckpointFallsBackToTheOlderAndThenToTheStart() throws IOException {
        start(EVERY_TWO_STEPS);
        checkpointThreeTimes();
        damage(6, 1);
        assertThat(node.load(0, 6, 1)).isNull();
        assertThat(node.drain(deploy(1)).get(0)).isEqualTo("restore 4");
        Files.delete(partFile(4, 0));
        assertThat(node.load(1, 4, 0)).isNull();
        assertThat(node.drain(deploy(2)).get(0)).isEqualTo("start 0");
        assertThat(node.warnings).hasSize(2);
        assertThat(node.warnings.get(0)).contains("bars", "an older checkpoint", "1.part");
        assertThat(node.warnings.get(1)).contains("the start of its input", "0.part");
    }

    @Test
    void oneCheckpointIsInFlightAndNeitherALostNorAFailedOneStopsTheNext() throws IOException {
        start(EVERY_TWO_STEPS);
        Inlet inlet = deploy(0);
        appendSteps(5);
        assertThat(node.drain(inlet)).containsExactly("start 0", 0L, 1L, "barrier 2", 2L, 3L, 4L);
        node.passMinutes(1);
        assertThat(node.drain(inlet)).as("straight after a failure").isEmpty();
        node.nowMillis.addAndGet(1000);
        assertThat(node.drain(inlet)).containsExactly("barrier 5");
        node.full = true;
        assertThat(node.save(5, 0).getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
        node.full = false;
        appendSteps(2);
        assertThat(node.drain(inlet)).containsExactly(5L, 6L);
        node.nowMillis.addAndGet(2000);
        assertThat(node.drain(inlet)).containsExactly("barrier 7");
        node.saveAll(7);
        assertThat(node.store.checkpoints())
                .singleElement()
                .satisfies(figures -> assertThat(List.of(figures.completed(), figures.failed(), figures.steps()))
                        .containsExactly(1L, 2L, 7L));
    }

    @Test
    void aCheckpointNeedsEveryPartFromOneEpoch() throws IOException {
        start(EVERY_TWO_STEPS);
        appendSteps(2);
        assertThat(node.drain(deploy(0))).endsWith("barrier 2");
        assertThat(node.save(2, 0).isOk()).isTrue();
        CheckpointPart superseded = node.part(2, 1);
        assertThat(node.drain(deploy(1))).containsExactly("start 0", 0L, 1L, "barrier 2");
        assertThat(node.save(2, 0).isOk()).isTrue();
        assertThat(node.save(superseded, "late").isOk()).isTrue();
        assertThat(node.drain(deploy(2)).get(0)).isEqualTo("start 0");
    }

    @Test
    void aLargeStateIsSavedLessOften() throws IOException {
        start(EVERY_TWO_STEPS);
        node.padding = 80_000;
        Inlet inlet = deploy(0);
        appendSteps(2);
        assertThat(node.drain(inlet)).endsWith("barrier 2");
        node.saveAll(2);
        appendSteps(11);
        assertThat(node.drain(inlet)).filteredOn(String.class::isInstance).containsExactly("barrier 12");
    }

    @Test
    void oldRowsStayUntilBothCheckpointsHavePassedThem() throws IOException {
        start(CheckpointPace.DEFAULT);
        Inlet inlet = deploy(0);
        appendSteps(3);
        node.passMinutes(15);
        node.passMinutes(59);
        assertThat(node.drain(inlet)).endsWith(2L);
        node.passMinutes(1);
        assertThat(node.drain(inlet)).containsExactly("barrier 3");
        node.saveAll(3);
        assertThat(node.count().getFirstOffset()).isZero();
        appendSteps(1);
        node.passMinutes(0);
        assertThat(node.drain(inlet)).containsExactly(3L);
        node.passMinutes(0);
        assertThat(node.drain(inlet)).containsExactly("barrier 4");
        node.saveAll(4);
        assertThat(node.count().getFirstOffset()).isEqualTo(3);
        damage(4, 0);
        damage(3, 0);
        assertThat(node.load(0, 4, 0)).isNull();
        assertThat(node.load(0, 3, 0)).isNull();
        assertThatThrownBy(() -> deploy(1)).hasMessageContaining("numbers at offsets 0 to 2");
    }

    private void fillPastTheCap() {
        while (node.count().getBytes() <= CAP_BYTES) {
            node.append(new int[1000]);
        }
        node.settle();
    }

    @Test
    void atTheCapARunningGraphHoldsWritersBackUntilItsCheckpoint() throws IOException {
        start(CheckpointPace.DEFAULT);
        Inlet inlet = deploy(0);
        fillPastTheCap();
        long steps = node.count().getSteps();
        Future<Done> held =
                TablesGrpc.newFutureStub(node.channel).append(request(1).build());
        node.passMinutes(0);
        assertThat(held).isNotDone();
        assertThat(node.count().getFirstOffset()).isZero();
        assertThat(node.warnings).singleElement().asString().contains("writers wait for the graph bars");
        node.drain(inlet);
        long covered = Collections.min(node.checkpointAt.keySet());
        node.saveAll(covered);
        assertThat(held).succeedsWithin(Duration.ofMinutes(1));
        assertThat(node.count().getSteps()).isEqualTo(steps + 1);
        assertThat(node.drain(deploy(1)).get(0)).isEqualTo("restore " + covered);
    }

    @Test
    void atTheCapAStoppedGraphLosesItsHoldAfterAWarning() throws IOException {
        start(CheckpointPace.DEFAULT);
        deploy(0).close();
        node.restart();
        node.assign(graph(GRAPH_STATUS_STOPPED, 0));
        appendSteps(1);
        node.passMinutes(15);
        node.passMinutes(600);
        assertThat(node.count().getFirstOffset()).isZero();
        for (int step = 0; step < 40; step++) {
            node.append(new int[1000]);
            node.settle();
        }
        assertThat(node.count().getBytes()).isLessThanOrEqualTo(CAP_BYTES);
        assertThat(node.warnings).hasSize(2);
        assertThat(node.warnings.get(0)).contains("near its cap", "bars");
        assertThat(node.warnings.get(1)).contains("has lost its hold");
        assertThatThrownBy(() -> deploy(1))
                .hasMessageContaining("offsets 0 to " + (node.count().getFirstOffset() - 1));
    }

    private Inlet deployWith(CheckpointConfig.Builder changes) {
        return node.deploy(graph(GRAPH_STATUS_BUILDING, 0).toBuilder()
                .mergeCheckpoints(changes.build())
                .build());
    }

    @Test
    void aDisabledGraphTakesACheckpointOnlyOnRequest() throws IOException {
        start(EVERY_TWO_STEPS);
        Inlet inlet = deployWith(CheckpointConfig.newBuilder().setEnable(false));
        appendSteps(3);
        assertThat(node.drain(inlet)).containsExactly("start 0", 0L, 1L, 2L);
        Future<CheckpointJob> taken =
                CheckpointsGrpc.newFutureStub(node.channel).take(TestNode.REGION);
        node.settle();
        assertThat(node.drain(inlet)).containsExactly("barrier 3");
        assertThat(taken).isNotDone();
        node.saveAll(3);
        assertThat(taken)
                .succeedsWithin(Duration.ofMinutes(1))
                .extracting(CheckpointJob::getOffset)
                .isEqualTo(3L);
    }

    @Test
    void theIntervalsBoundHowRarelyAndHowOftenAndOneIsRetained() throws IOException {
        start(EVERY_TWO_STEPS);
        Inlet inlet = deployWith(CheckpointConfig.newBuilder()
                .setIntervalMillis(180_000)
                .setMinIntervalMillis(60_000)
                .setMaxRetained(1));
        appendSteps(1);
        node.passMinutes(2);
        assertThat(node.drain(inlet)).containsExactly("start 0", 0L);
        node.passMinutes(1);
        assertThat(node.drain(inlet)).containsExactly("barrier 1");
        node.saveAll(1);
        appendSteps(3);
        assertThat(node.drain(inlet)).containsExactly(1L, 2L, 3L);
        node.passMinutes(1);
        assertThat(node.drain(inlet)).containsExactly("barrier 4");
        node.saveAll(4);
        assertThat(node.checkpoints().list(TestNode.REGION).getJobsList())
                .map(CheckpointJob::getStatus)
                .containsExactly(CheckpointJob.Status.PURGED, CheckpointJob.Status.SUCCESS);
    }

    @Test
    void tooManyFailuresInARowAreReportedAsAnError() throws IOException {
        start(EVERY_TWO_STEPS);
        Inlet inlet = deployWith(CheckpointConfig.newBuilder().setConsecutiveFailures(1));
        appendSteps(2);
        for (int failures = 0; failures < 2; failures++) {
            assertThat(node.failures).isEmpty();
            assertThat(node.drain(inlet)).endsWith("barrier 2");
            node.passMinutes(1);
            node.passMinutes(1);
        }
        assertThat(node.failures)
                .singleElement()
                .matches(GraphFailure::getRecoverable)
                .extracting(GraphFailure::getReason)
                .asString()
                .contains("timeout");
    }

    @Test
    void everySkipIsReplayedFromTheOrderLogAtItsStep() throws IOException {
        start(CheckpointPace.DEFAULT);
        appendSteps(3);
        for (int step : new int[] {2, 1, 1}) {
            node.deploy(graph(GRAPH_STATUS_BUILDING, 0).toBuilder()
                            .setSkip(BadRow.newBuilder().setStep(step).setOffset(step))
                            .build())
                    .close();
            node.restart();
        }
        assertThat(node.drain(deploy(1))).containsExactly("start 0", 0L, "skip 1", 1L, "skip 2", 2L);
    }

    @Test
    void aRegionRestsAfterACheckpointAndAfterARestart() throws IOException {
        start(new CheckpointPace(Long.MAX_VALUE, 2, 4));
        Inlet inlet = deploy(0);
        appendSteps(2);
        assertThat(node.drain(inlet)).endsWith("barrier 2");
        node.nowMillis.addAndGet(1000);
        node.saveAll(2);
        appendSteps(2);
        node.nowMillis.addAndGet(3999);
        assertThat(node.drain(inlet)).containsExactly(2L, 3L);
        node.restart();
        inlet = deploy(1);
        node.nowMillis.addAndGet(3999);
        assertThat(node.drain(inlet)).containsExactly("restore 2", 2L, 3L);
        node.nowMillis.incrementAndGet();
        assertThat(node.drain(inlet)).containsExactly("barrier 4");
    }
}
