package io.minke.integration.simulation;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.minke.proto.PlainColumn;
import io.minke.proto.PlainRows;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TableInfo;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;

/** Follows one table, and reconnects by offset. Now and then it goes back, and must be given the same rows again. */
final class Subscriber {
    private final SimulatedProcess process;
    private final TableInfo table;
    private final Caller caller;
    private final List<String> rows = new ArrayList<>();

    Subscriber(Caller caller) {
        this.process = caller.process;
        this.table = caller.table;
        this.caller = caller;
        open();
    }

    /** All that it has been shown. */
    List<String> rows() {
        return rows;
    }

    private void open() {
        Dice dice = process.world.dice();
        int start = dice.mishap(0.2) ? dice.between(0, rows.size()) : rows.size();
        ClientCall<SubscribeRequest, SubscribeReply> call = caller.newCall(TablesGrpc.getSubscribeMethod());
        call.start(
                new ClientCall.Listener<>() {
                    private int offset = start;

                    @Override
                    public void onMessage(SubscribeReply reply) {
                        if (reply.getOffset() != offset) {
                            fail("goes on at offset " + reply.getOffset() + " instead of " + offset);
                        }
                        textsOf(reply.getPlainRows()).forEach(row -> see(offset++, row));
                        caller.noteProgress();
                        process.schedule(dice.hiccup(), () -> call.request(1));
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        caller.retryAfter("a subscription to " + table.getName(), status, Subscriber.this::open);
                    }
                },
                new Metadata());
        call.request(4);
        call.sendMessage(SubscribeRequest.newBuilder()
                .setTable(table.getId())
                .setOffset(start)
                .setPlain(true)
                .build());
        call.halfClose();
    }

    private void see(int offset, String row) {
        if (offset == rows.size()) {
            rows.add(row);
        } else if (!rows.get(offset).equals(row)) {
            fail("had " + rows.get(offset) + " at offset " + offset + ", and now has " + row);
        }
    }

    private void fail(String problem) {
        process.world.scheduler().fail(table.getName() + " " + problem);
    }

    /** A text for each row, with every bit of its numbers. */
    static List<String> textsOf(PlainRows plain) {
        List<String> texts = new ArrayList<>();
        for (PlainColumn column : plain.getColumnsList()) {
            List<?> values = column.getLongsCount() > 0
                    ? column.getLongsList()
                    : column.getDoublesCount() > 0 ? column.getDoublesList() : column.getTextsList();
            for (int row = 0; row < values.size(); row++) {
                String value = column.getNullsList().contains(row)
                        ? ""
                        : values.get(row).toString();
                if (row == texts.size()) {
                    texts.add(value);
                } else {
                    texts.set(row, texts.get(row) + "," + value);
                }
            }
        }
        return texts;
    }
}
