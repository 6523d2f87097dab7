package io.minke.client.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.MethodDescriptor;
import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.proto.AppendRequest;
import io.minke.proto.Done;
import io.minke.proto.ReadReply;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The methods of the Tables service that carry rows, with batches in place of their bytes. */
public final class TableMethods {
    /** A request whose {@code rows} field is held apart. */
    public record Append(AppendRequest header, Batch rows) implements Supplier<AppendRequest> {
        /** For a server's gate, which knows only the messages. */
        @Override
        public AppendRequest get() {
            return header;
        }
    }

    /** A reply whose {@code rows} field is held apart, unless it is null. */
    public record Delivery(SubscribeReply header, @Nullable Batch rows) {
        private SubscribeReply encoded() {
            return rows == null
                    ? header
                    : header.toBuilder().setRows(encode(rows)).build();
        }
    }

    public static final MethodDescriptor<SubscribeRequest, Delivery> SUBSCRIBE =
            delivering(TablesGrpc.getSubscribeMethod());
    public static final MethodDescriptor<Append, Done> APPEND = carryingRows(TablesGrpc.getAppendMethod());
    public static final MethodDescriptor<Append, Done> WRITE = carryingRows(TablesGrpc.getWriteMethod());
    public static final MethodDescriptor<TableRequest, Batch> READ = givingRows(TablesGrpc.getReadMethod());

    private TableMethods() {}

    static <R> MethodDescriptor<Append, R> carryingRows(MethodDescriptor<AppendRequest, R> plain) {
        ByReference<Append, AppendRequest> requests = new ByReference<>(
                Append.class,
                plain.getRequestMarshaller(),
                append -> append.header.toBuilder().setRows(encode(append.rows)).build(),
                request -> new Append(request, decode(request.getRows())));
        return plain.toBuilder(requests, plain.getResponseMarshaller()).build();
    }

    static <Q> MethodDescriptor<Q, Batch> givingRows(MethodDescriptor<Q, ReadReply> plain) {
        ByReference<Batch, ReadReply> replies = new ByReference<>(
                Batch.class,
                plain.getResponseMarshaller(),
                rows -> ReadReply.newBuilder().setRows(encode(rows)).build(),
                reply -> decode(reply.getRows()));
        return plain.toBuilder(plain.getRequestMarshaller(), replies).build();
    }

    private static <Q> MethodDescriptor<Q, Delivery> delivering(MethodDescriptor<Q, SubscribeReply> plain) {
        ByReference<Delivery, SubscribeReply> replies = new ByReference<>(
                Delivery.class, plain.getResponseMarshaller(), Delivery::encoded, reply -> new Delivery(reply, null));
        return plain.toBuilder(plain.getRequestMarshaller(), replies).build();
    }

    public static ByteString encode(Batch rows) {
        return UnsafeByteOperations.unsafeWrap(BatchCodec.encode(rows));
    }

    public static Batch decode(ByteString bytes) {
        return BatchCodec.decode(bytes.asReadOnlyByteBuffer());
    }
}
