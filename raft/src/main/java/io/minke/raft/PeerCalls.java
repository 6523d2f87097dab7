package io.minke.raft;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.thirdparty.io.grpc.CallOptions;
import org.apache.ratis.thirdparty.io.grpc.ChannelCredentials;
import org.apache.ratis.thirdparty.io.grpc.InsecureChannelCredentials;
import org.apache.ratis.thirdparty.io.grpc.ManagedChannel;
import org.apache.ratis.thirdparty.io.grpc.MethodDescriptor;
import org.apache.ratis.thirdparty.io.grpc.ServerServiceDefinition;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.apache.ratis.thirdparty.io.grpc.TlsChannelCredentials;
import org.apache.ratis.thirdparty.io.grpc.netty.NettyChannelBuilder;
import org.apache.ratis.thirdparty.io.grpc.stub.ClientCalls;
import org.apache.ratis.thirdparty.io.grpc.stub.ServerCalls;
import org.apache.ratis.thirdparty.io.grpc.stub.StreamObserver;

/**
 * Carries a server's questions and answers. It is a service of its own on Ratis's port, with its own connections, so it
 * needs no leader and a large answer never delays a heartbeat.
 */
// The futures that are dropped here only pass a result on.
@SuppressWarnings("FutureReturnValueIgnored")
final class PeerCalls implements AutoCloseable {
    /** Must not block. */
    interface Answerer {
        CompletableFuture<byte[]> answer(Question question, byte[] body);
    }

    /** The member is certainly not running the group, unlike one that is only slow or cut off. */
    static final class AbsentException extends IOException {
        private static final long serialVersionUID = 1;

        AbsentException(String message) {
            super(message);
        }
    }

    /** A TLS handshake on a busy machine can outlast many deadlines, and starting it again would only add to the load. */
    private static final long LATE_FOR_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final String SERVICE = "minke.raft.Peer";
    private static final MethodDescriptor<byte[], byte[]> ASK = MethodDescriptor.newBuilder(new Bytes(), new Bytes())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName(SERVICE + "/Ask")
            .build();

    private final String selfId;
    private final ChannelCredentials transport;
    private final Map<String, Answerer> answerers = new ConcurrentHashMap<>();
    private final Map<String, ManagedChannel> channels = new HashMap<>();
    /** For each address whose latest calls have all been late: when the first was. */
    private final Map<String, Long> lateSinceNanos = new HashMap<>();

    private boolean closed;

    PeerCalls(String selfId, RaftSecurity security) {
        transport = security.keys() == null
                ? InsecureChannelCredentials.create()
                : TlsChannelCredentials.newBuilder()
                        .keyManager(security.keys())
                        .trustManager(security.trust())
                        .build();
        this.selfId = selfId;
    }

    void register(String group, Answerer answerer) {
        answerers.put(group, answerer);
    }

    void unregister(String group, Answerer answerer) {
        answerers.remove(group, answerer);
    }

    ServerServiceDefinition service() {
        return ServerServiceDefinition.builder(SERVICE)
                .addMethod(ASK, ServerCalls.asyncUnaryCall(this::serve))
                .build();
    }

    private void serve(byte[] request, StreamObserver<byte[]> reply) {
        try {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(request));
            String addressee = in.readUTF();
            Answerer answerer = answerers.get(in.readUTF());
            Question question = Question.valueOf(in.readUTF());
            if (answerer == null || !addressee.equals(selfId)) {
                reply.onError(Status.NOT_FOUND
                        .withDescription("it does not have the group open")
                        .asException());
                return;
            }
            answerer.answer(question, in.readAllBytes()).whenComplete((answer, fault) -> {
                if (fault == null) {
                    reply.onNext(answer);
                    reply.onCompleted();
                } else {
                    refuse(reply, fault);
                }
            });
        } catch (IOException | RuntimeException failure) {
            refuse(reply, failure);
        }
    }

    private static void refuse(StreamObserver<byte[]> reply, Throwable fault) {
        reply.onError(Status.ABORTED.withDescription(Faults.reason(fault)).asException());
    }

    /** Fails with an {@link IOException}. */
    CompletableFuture<byte[]> ask(Member member, String group, Question question, byte[] body, long timeoutMillis) {
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        try {
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(request);
            out.writeUTF(member.id());
            out.writeUTF(group);
            out.writeUTF(question.name());
            out.write(body);
            ManagedChannel channel = channelTo(member.address());
            ClientCalls.asyncUnaryCall(
                    channel.newCall(ASK, CallOptions.DEFAULT.withDeadlineAfter(timeoutMillis, TimeUnit.MILLISECONDS)),
                    request.toByteArray(),
                    new Reply(member, group, channel, answer));
        } catch (IOException failure) {
            answer.completeExceptionally(failure);
        }
        return answer;
    }

    private synchronized ManagedChannel channelTo(String address) throws IOException {
        if (closed) {
            throw new IOException("the Raft server has closed");
        }
        return channels.computeIfAbsent(
                address,
                target -> NettyChannelBuilder.forTarget("dns:///" + target, transport)
                        .proxyDetector(ignored -> null)
                        .disableRetry()
                        .build());
    }

    /** A channel that has failed would go on failing for up to two minutes after its peer was back. */
    private synchronized void discard(String address, ManagedChannel channel) {
        if (channels.remove(address, channel)) {
            lateSinceNanos.remove(address);
        }
        channel.shutdown();
    }

    private synchronized boolean hasLongBeenLate(String address) {
        long now = System.nanoTime();
        return now - lateSinceNanos.computeIfAbsent(address, unused -> now) > LATE_FOR_NANOS;
    }

    private synchronized void heardFrom(String address) {
        lateSinceNanos.remove(address);
    }

    @Override
    public synchronized void close() {
        closed = true;
        channels.values().forEach(ManagedChannel::shutdownNow);
    }

    private final class Reply implements StreamObserver<byte[]> {
        private final Member member;
        private final String group;
        private final ManagedChannel channel;
        private final CompletableFuture<byte[]> answer;

        Reply(Member member, String group, ManagedChannel channel, CompletableFuture<byte[]> answer) {
            this.member = member;
            this.group = group;
            this.channel = channel;
            this.answer = answer;
        }

        @Override
        public void onNext(byte[] bytes) {
            heardFrom(member.address());
            answer.complete(bytes);
        }

        @Override
        public void onError(Throwable fault) {
            Status status = Status.fromThrowable(fault);
            boolean late = status.getCode() == Status.Code.DEADLINE_EXCEEDED;
            // A host that vanished leaves a connection that looks healthy, and only deadlines tell.
            if (late ? hasLongBeenLate(member.address()) : status.getCode() == Status.Code.UNAVAILABLE) {
                discard(member.address(), channel);
            }
            String reason = late
                    ? "it took too long"
                    : status.getCause() == null ? status.getDescription() : Faults.reason(fault);
            String message = "member " + member + " of the Raft group " + group + " gave no answer: " + reason;
            boolean absent = status.getCode() == Status.Code.NOT_FOUND || status.getCause() instanceof ConnectException;
            answer.completeExceptionally(absent ? new AbsentException(message) : new IOException(message));
        }

        @Override
        public void onCompleted() {
            // The one answer has been passed on.
        }
    }

    private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] bytes) {
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public byte[] parse(InputStream in) {
            try {
                return in.readAllBytes();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
