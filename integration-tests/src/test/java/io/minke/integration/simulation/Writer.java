package io.minke.integration.simulation;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.minke.client.wire.PlainRowsCodec;
import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Schema;
import io.minke.proto.AppendRequest;
import io.minke.proto.Done;
import io.minke.proto.TableInfo;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * One producer of one table. As {@code client.Producer} does, it sends without waiting, and after a break sends the
 * steps that are not acknowledged again from their first fragment. It also repeats old requests long afterwards.
 */
final class Writer {
    private static final int MAX_FRAGMENTS_IN_FLIGHT = 8;

    final TableInfo table;
    private final SimulatedProcess process;
    private final String name;
    private final Caller caller;
    private final List<Trades.Step> steps = new ArrayList<>();
    private final List<AppendRequest> fragments = new ArrayList<>();

    /** The fragments of the steps that are acknowledged whole. */
    private int settled;

    private Call call;
    private int calls;

    Writer(Caller caller) {
        this.table = caller.table;
        this.process = caller.process;
        this.name = "client " + process.newIdentity();
        this.caller = caller;
        open();
    }

    List<Trades.Step> steps() {
        return steps;
    }

    boolean isAcknowledged() {
        return settled == fragments.size();
    }

    void add(Trades.Step step) {
        Schema schema = Schemas.of(table.getColumnsList());
        for (int index = 0; index < step.fragments().size(); index++) {
            fragments.add(AppendRequest.newBuilder()
                    .setTable(table.getId())
                    .setProducer(name)
                    .setStep(steps.size())
                    .setFragment(index)
                    .setLast(index == step.fragments().size() - 1)
                    .setRows(TableMethods.encode(
                            PlainRowsCodec.decode(step.fragments().get(index), schema)))
                    .build());
        }
        steps.add(step);
        if (call != null) {
            call.send();
        }
    }

    private void open() {
        call = new Call();
        call.send();
    }

    /** Whatever the answer is, the table must be none the worse. */
    private void repeat(AppendRequest request) {
        process.world
                .trace()
                .note(process, Happening.STALE_REPEAT, "of " + request.getStep() + "." + request.getFragment());
        CompletableFuture<Done> unused = Operator.unary(caller.newCall(TablesGrpc.getAppendMethod()), request);
    }

    private final class Call extends ClientCall.Listener<Done> {
        private final ClientCall<AppendRequest, Done> stream = caller.newCall(TablesGrpc.getWriteMethod());
        private final int number = ++calls;
        private int sent = settled;
        private int acknowledged = settled;

        Call() {
            stream.start(this, new Metadata());
            stream.request(Integer.MAX_VALUE);
        }

        void send() {
            Dice dice = process.world.dice();
            while (sent < fragments.size() && sent - acknowledged < MAX_FRAGMENTS_IN_FLIGHT) {
                AppendRequest request =
                        fragments.get(sent++).toBuilder().setEpoch(number).build();
                stream.sendMessage(request);
                if (dice.mishap(0.05)) {
                    process.schedule(dice.between(0, dice.chance(0.5) ? 10 : 30_000), () -> repeat(request));
                }
            }
        }

        @Override
        public void onMessage(Done done) {
            AppendRequest request = fragments.get(acknowledged++);
            if (request.getLast()) {
                settled = acknowledged;
                caller.noteProgress();
                process.world.trace().note(process, name + " has step " + request.getStep() + " acknowledged");
            }
            send();
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            call = null;
            caller.retryAfter("a write to " + table.getName(), status, Writer.this::open);
        }
    }
}
