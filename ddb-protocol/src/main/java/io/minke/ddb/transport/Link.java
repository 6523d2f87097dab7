package io.minke.ddb.transport;

import io.minke.ddb.wire.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One client's channel, as a stream that one thread reads and writes. Any thread may close it. */
public final class Link {
    /** Beyond this, the socket is left unread. */
    private static final int MAX_WAITING_BYTES = 512 << 10;
    /** The longest silence in the middle of a request. */
    private static final int STALL_SECONDS = 60;

    private static final int LINGER_SECONDS = 1;

    private final Channel channel;
    private final InetSocketAddress remote;
    private final Deque<ByteBuf> inbox = new ArrayDeque<>();
    private long waitingBytes;
    private boolean closed;
    private boolean discarding;
    private boolean insideMessage;
    private volatile boolean admitted;
    private volatile @Nullable Map<String, List<String>> webQuery;

    Link(SocketChannel channel) {
        this.channel = channel;
        this.remote = Objects.requireNonNullElse(channel.remoteAddress(), new InetSocketAddress(0));
        onClose(this::markClosed);
    }

    public String remoteHost() {
        return remote.getAddress().getHostAddress();
    }

    public int remotePort() {
        return remote.getPort();
    }

    public boolean isWebSocket() {
        return webQuery != null;
    }

    /** A parameter of the WebSocket's address. */
    public Optional<String> parameter(String name) {
        return Optional.ofNullable(webQuery).map(query -> query.get(name)).map(values -> values.get(0));
    }

    void becomeWebSocket(Map<String, List<String>> query) {
        webQuery = query;
    }

    /** The client may run scripts, so it may stay, and send large requests. */
    public void admit() {
        admitted = true;
    }

    boolean isAdmitted() {
        return admitted;
    }

    /** Runs on one of Netty's threads. */
    public void onClose(Runnable action) {
        var unused = channel.closeFuture().addListener(done -> action.run());
    }

    private synchronized void markClosed() {
        closed = true;
        notifyAll();
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    synchronized void receive(ByteBuf bytes) {
        if (discarding || !bytes.isReadable()) {
            bytes.release();
            return;
        }
        inbox.add(bytes);
        waitingBytes += bytes.capacity();
        channel.config().setAutoRead(waitingBytes < MAX_WAITING_BYTES);
        notifyAll();
    }

    synchronized void onWritabilityChanged() {
        notifyAll();
    }

    /** Waits for the first byte of a request. What came before the client closed can still be read. */
    public synchronized boolean awaitBytes() {
        return await(() -> !inbox.isEmpty(), Long.MAX_VALUE);
    }

    /** An {@link Input.Source}. */
    public synchronized int read(byte[] target, int offset, int most) {
        if (!await(() -> !inbox.isEmpty(), STALL_SECONDS)) {
            if (closed) {
                return -1;
            }
            throw new MalformedException(
                    "nothing has come for " + STALL_SECONDS + " seconds in the middle of a request");
        }
        ByteBuf first = inbox.element();
        int count = Math.min(most, first.readableBytes());
        first.readBytes(target, offset, count);
        if (!first.isReadable()) {
            waitingBytes -= first.capacity();
            inbox.remove().release();
            if (waitingBytes < MAX_WAITING_BYTES / 2) {
                channel.config().setAutoRead(true);
            }
        }
        return count;
    }

    /** False if the client has not read for so long, or has gone. */
    public synchronized boolean awaitRoom(long seconds) {
        return await(channel::isWritable, seconds);
    }

    /** An {@link Output.Sink}. It waits for room only between the parts of a message, so that a short one is never cut. */
    public void write(byte[] bytes, int count, boolean last) {
        if (isClosed() || (insideMessage && !awaitRoom(Long.MAX_VALUE))) {
            throw new ClosedException();
        }
        ByteBuf copy = channel.alloc().ioBuffer(count).writeBytes(bytes, 0, count);
        Object message = !isWebSocket()
                ? copy
                : insideMessage
                        ? new ContinuationWebSocketFrame(last, 0, copy)
                        : new BinaryWebSocketFrame(last, 0, copy);
        insideMessage = !last;
        var unused = channel.writeAndFlush(message).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    /** Whether a message has been begun and not ended, so that no other can follow. */
    public boolean isInsideMessage() {
        return insideMessage;
    }

    private boolean await(BooleanSupplier condition, long seconds) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long left = TimeUnit.SECONDS.toNanos(seconds) - (System.nanoTime() - start);
            if (closed || left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException cancelled) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
        return true;
    }

    /** Reads no more, and closes after a moment: a client that is still sending would otherwise lose the last reply. */
    public synchronized void closeSoon() {
        discarding = true;
        inbox.forEach(ByteBuf::release);
        inbox.clear();
        if (!closed) {
            channel.config().setAutoRead(true);
            var unused = channel.eventLoop().schedule(this::close, LINGER_SECONDS, TimeUnit.SECONDS);
        }
    }

    public void close() {
        var unused = channel.close();
    }

    @Override
    public String toString() {
        return remoteHost() + ":" + remotePort();
    }
}
