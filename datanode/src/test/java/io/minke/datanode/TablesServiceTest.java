package io.minke.datanode;

import static io.minke.datanode.TestNode.NUMBERS;
import static io.minke.datanode.TestNode.PRODUCER;
import static io.minke.datanode.TestNode.TABLE;
import static io.minke.datanode.TestNode.assignment;
import static io.minke.datanode.TestNode.graph;
import static io.minke.datanode.TestNode.request;
import static io.minke.datanode.TestNode.statusOf;
import static io.minke.datanode.TestNode.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.Status.Code;
import io.grpc.stub.StreamObserver;
import io.minke.datanode.TestNode.Replies;
import io.minke.proto.AppendRequest;
import io.minke.proto.AwaitRequest;
import io.minke.proto.Done;
import io.minke.proto.GraphStatus;
import io.minke.proto.NodeIdentity;
import io.minke.proto.PlainColumn;
import io.minke.proto.PlainRows;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TablesGrpc;
import io.minke.tablelog.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TablesServiceTest {
    @TempDir
    Path directory;

    private TestNode node;

    @BeforeEach
    void start() throws IOException {
        node = new TestNode(directory, 1L << 30, CheckpointPace.DEFAULT);
        node.assign();
    }

    @AfterEach
    void stop() {
        node.close();
    }

    private Status append(AppendRequest request) {
        return statusOf(() -> assertThat(node.tables.append(request)).isNotNull());
    }

    private Replies<SubscribeRequest, SubscribeReply> subscribe(long offset, int credit) {
        Replies<SubscribeRequest, SubscribeReply> replies = new Replies<>(credit);
        TablesGrpc.newStub(node.channel)
                .subscribe(
                        SubscribeRequest.newBuilder()
                                .setTable(TABLE)
                                .setOffset(offset)
                                .setPlain(true)
                                .build(),
                        replies);
        return replies;
    }

    private Future<Done> await(long steps) {
        return TablesGrpc.newFutureStub(node.channel)
                .awaitSteps(AwaitRequest.newBuilder()
                        .setTable(TABLE)
                        .setProducer(PRODUCER)
                        .setSteps(steps)
                        .build());
    }

    @Test
    void aRestartKeepsTheRowsAndDropsARepeat() throws IOException {
        assertThat(append(step(0, 1, 2)).isOk()).isTrue();
        node.restart();
        assertThat(append(step(0, 1, 2)).getCode()).isEqualTo(Code.UNAVAILABLE);
        node.assign();
        assertThat(List.of(append(step(0, 1, 2)), append(step(1, 3)))).allMatch(Status::isOk);
        assertThat(append(step(3, 9)).getCode()).isEqualTo(Code.ABORTED);
        assertThat(node.read()).containsExactly(1L, 2L, 3L);
        assertThat(node.count().getEndOffset()).isEqualTo(3);
        assertThat(node.warnings).isEmpty();
    }

    @Test
    void aTableIsDeletedOnlyWhenTheControllerIsKnownToHaveDroppedIt() throws IOException {
        node.append(1);
        node.restart();
        node.store.reconcile(assignment(TABLE).build());
        assertThat(statusOf(node::count).getCode()).isEqualTo(Code.UNAVAILABLE);
        assertThatThrownBy(() -> node.store.reconcile(
                        assignment(10).setClusterId("theirs").build()))
                .hasMessageContaining("is of the cluster ours");
        node.assign();
        assertThat(node.read()).containsExactly(1L);
        node.store.reconcile(assignment(TABLE + 1).build());
        assertThat(statusOf(node::count).getCode()).isEqualTo(Code.NOT_FOUND);
        assertThat(directory.resolve("tables")).isEmptyDirectory();
    }

    @Test
    void theDirectoryKeepsItsIdentity() throws IOException {
        NodeIdentity before = node.store.identify(NodeIdentity.getDefaultInstance());
        node.restart();
        assertThat(node.store.identify(NodeIdentity.getDefaultInstance())).isEqualTo(before);
        assertThat(before.getStorageId()).isNotEmpty();
        assertThat(before.getClusterId()).isEqualTo("ours");
    }

    @Test
    void aDamagedTableRefusesItsCallsAndCanBeDropped() throws IOException {
        node.append(1);
        node.append(2);
        Path segment = directory.resolve("tables/1/000000000000000000.log");
        byte[] bytes = Files.readAllBytes(segment);
        bytes[100]++;
        Files.write(segment, bytes);
        node.restart();
        node.assign();
        Status status = statusOf(node::read);
        assertThat(status.getCode()).isEqualTo(Code.DATA_LOSS);
        assertThat(status.getDescription()).contains("numbers", segment.toString());
        node.store.reconcile(assignment(10).build());
        assertThat(segment).doesNotExist();
    }

    @Test
    void aFullDiskRefusesAppendsAndNewTablesUntilThereIsRoom() {
        node.append(1);
        node.full = true;
        Status status = append(step(0, 2));
        assertThat(status.getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
        assertThat(status.getDescription()).contains("No space left on device");
        node.store.reconcile(assignment(10)
                .addTables(NUMBERS)
                .addTables(NUMBERS.toBuilder().setId(2))
                .build());
        assertThat(append(request(7).setTable(2).build()).getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
        node.full = false;
        assertThat(List.of(append(step(0, 2)), append(request(7).setTable(2).build())))
                .allMatch(Status::isOk);
        assertThat(node.read()).containsExactly(1L, 2L);
    }

    @Test
    void malformedAppendsAreInvalidArguments() {
        ByteString rows = request(1, 2).getRows();
        PlainRows fraction = PlainRows.newBuilder()
                .addColumns(PlainColumn.newBuilder().addDoubles(1.5))
                .build();
        Map<String, AppendRequest.Builder> faults = Map.of(
                "it ends too soon", request().setRows(rows.substring(0, rows.size() - 1)),
                "does not start with MNKB", request().setRows(ByteString.copyFromUtf8("1,2,3")),
                "exactly one of rows and plain_rows", request(1).setPlainRows(fraction),
                "1.5 would become 2", request().clearRows().setPlainRows(fraction),
                "need a producer", request(1).setStep(4),
                "out of range", request(1).setProducer("client").setStep(-1),
                "at most 16384 rows", request(new int[20_000]).setProducer("client"));
        faults.forEach((message, request) -> {
            Status status = append(request.build());
            assertThat(status.getCode()).as(message).isEqualTo(Code.INVALID_ARGUMENT);
            assertThat(status.getDescription()).contains("numbers", message);
        });
        assertThat(node.read()).isEmpty();
    }

    @Test
    void writeAcknowledgesWhatCameBeforeARefusalAndTakesNothingAfterIt() {
        Replies<AppendRequest, Done> acknowledgements = new Replies<>(1000);
        StreamObserver<AppendRequest> writer = TablesGrpc.newStub(node.channel).write(acknowledgements);
        IntStream.range(0, 200).forEach(step -> writer.onNext(step(step, step)));
        writer.onNext(step(300, 300));
        writer.onNext(step(200, 200));
        assertThat(acknowledgements.ended.join().getCode()).isEqualTo(Code.ABORTED);
        assertThat(acknowledgements.received).hasSize(200);
        assertThat(node.read()).isEqualTo(LongStream.range(0, 200).boxed().toList());
    }

    @Test
    void writeStopsTakingAppendsWhileTooManyAreUnacknowledged() {
        TableLog log = node.store.of(TABLE).tables().get(TABLE).log();
        log.setPaused(true);
        Replies<AppendRequest, Done> acknowledgements = new Replies<>(10_000);
        StreamObserver<AppendRequest> writer = TablesGrpc.newStub(node.channel).write(acknowledgements);
        int sent = 0;
        for (; sent < 5000 && acknowledgements.call.isReady(); sent++) {
            writer.onNext(step(sent, sent));
        }
        assertThat(sent).isBetween(1024, 1026);
        assertThat(acknowledgements.received).isEmpty();
        writer.onCompleted();
        log.setPaused(false);
        assertThat(acknowledgements.ended.join().isOk()).isTrue();
        assertThat(acknowledgements.received).hasSize(sent);
    }

    @Test
    void aSubscriberGetsRowsFromItsOffsetAndThenAsTheyCome() throws InterruptedException {
        node.append(10, 11, 12);
        Replies<SubscribeRequest, SubscribeReply> middle = subscribe(1, 10);
        Replies<SubscribeRequest, SubscribeReply> latest = subscribe(-1, 10);
        node.append(13);
        assertThat(middle.received.take())
                .isEqualTo(SubscribeReply.newBuilder().setOffset(1).build());
        assertThat(middle.received.take().getPlainRows().getColumns(0).getLongsList())
                .containsExactly(11L, 12L);
        assertThat(latest.received.take().getOffset()).isEqualTo(3);
        assertThat(latest.received.take()).isEqualTo(middle.received.take());
        assertThat(subscribe(5, 1).ended.join().getDescription()).contains("ends at offset 4");
        assertThat(subscribe(-3, 1).ended.join().getCode()).isEqualTo(Code.INVALID_ARGUMENT);
        node.store.reconcile(assignment(10).build());
        assertThat(middle.ended.join().getCode()).isEqualTo(Code.NOT_FOUND);
    }

    @Test
    void aStalledSubscriberHoldsNothingBackAndIsToldWhatItMissed() {
        Replies<SubscribeRequest, SubscribeReply> stalled = subscribe(0, 1);
        IntStream.range(0, 100).forEach(node::append);
        node.passMinutes(15);
        node.passMinutes(60);
        assertThat(node.count().getFirstOffset()).isEqualTo(100);
        assertThat(stalled.received).hasSize(1);
        stalled.call.request(1);
        Status status = stalled.ended.join();
        assertThat(status.getCode()).isEqualTo(Code.OUT_OF_RANGE);
        assertThat(status.getDescription()).contains("offsets 0 to 99");
    }

    @Test
    void aWaitFollowsTheStatusOfItsGraph() {
        node.assign(graph(GraphStatus.GRAPH_STATUS_ERROR, 0));
        Future<Done> first = await(1);
        assertThat(first).isNotDone();
        node.assign(graph(GraphStatus.GRAPH_STATUS_STOPPED, 0));
        assertThatThrownBy(first::get).hasMessageContaining("the graph bars is stopped");
        node.assign(graph(GraphStatus.GRAPH_STATUS_FAILED, 1));
        assertThatThrownBy(await(1)::get).hasMessageContaining("the graph bars has failed");
        node.assign(graph(GraphStatus.GRAPH_STATUS_RUNNING, 2));
        Future<Done> second = await(1);
        Future<Done> third = await(2);
        AppendRequest output =
                request(1).setProducer(PRODUCER).setEpoch(2).setLast(true).build();
        assertThat(append(output.toBuilder().setEpoch(1).build()).getDescription())
                .contains("deployed again");
        assertThat(append(output).isOk()).isTrue();
        assertThat(second).succeedsWithin(Duration.ofMinutes(1));
        assertThat(third).isNotDone();
        node.assign();
        assertThat(List.of(third, await(3))).allSatisfy(wait -> assertThat(wait).succeedsWithin(Duration.ZERO));
        assertThat(append(output).getDescription()).contains("no live graph");
    }
}
