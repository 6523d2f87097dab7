package io.minke.ddb.transport;

import io.minke.columnar.limits.Limit;
import io.minke.ddb.wire.RequestMemory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** Listens, tells TCP from WebSocket by the first byte, and hands each client to a service. */
public final class Port implements AutoCloseable {
    /** Netty's threads call it, so nothing here may wait. */
    public interface Service {
        /** The link has its first bytes. Whoever takes it must end with {@link Link#closeSoon}. */
        void serve(Link link);

        /** In place of {@link #serve}: tells the client why it is not served, and ends its link. */
        void turnAway(Link link, String cause);

        RequestMemory memory();

        /** False while anyone who can reach the port may do anything. */
        boolean asksForPasswords();

        void onDropped(Link link, String cause);
    }

    private static final int MOST_TURNED_AWAY = 64;

    private static final int LOGIN_SECONDS = 60;
    /** With the next two, a peer that has vanished is noticed in a minute. */
    private static final int IDLE_SECONDS = 30;

    private static final int PROBE_SECONDS = 10;
    private static final int PROBES = 3;

    private final EventLoopGroup threads;
    private final Channel listener;
    private final Service service;
    private final @Nullable SSLContext tls;
    private final AtomicInteger connections = new AtomicInteger();

    public Port(InetSocketAddress address, @Nullable SSLContext tls, Service service) throws IOException {
        this.service = service;
        this.tls = tls;
        this.threads = new MultiThreadIoEventLoopGroup(
                Math.max(1, Runtime.getRuntime().availableProcessors() / 4),
                new DefaultThreadFactory("minke-ddb-port", true),
                NioIoHandler.newFactory());
        ChannelFuture binding = new ServerBootstrap()
                .group(threads)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), IDLE_SECONDS)
                .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), PROBE_SECONDS)
                .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPCOUNT), PROBES)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(256 << 10, 512 << 10))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accept(channel);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        listener = binding.channel();
        if (!binding.isSuccess()) {
            close();
            throw new IOException(binding.cause().getMessage(), binding.cause());
        }
    }

    public int number() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    public int connectionCount() {
        return connections.get();
    }

    private void accept(SocketChannel channel) {
        Link link = new Link(channel);
        link.onClose(connections::decrementAndGet);
        long surplus = connections.incrementAndGet() - Limit.DDB_CONNECTIONS.value();
        if (surplus > MOST_TURNED_AWAY) {
            drop(link, crowding());
            return;
        }
        Future<?> deadline = channel.eventLoop()
                .schedule(
                        () -> {
                            if (!link.isAdmitted()) {
                                drop(link, "it has not logged in within " + LOGIN_SECONDS + " seconds");
                            }
                        },
                        LOGIN_SECONDS,
                        TimeUnit.SECONDS);
        link.onClose(() -> deadline.cancel(false));
        if (tls != null) {
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(false);
            SslHandler handler = new SslHandler(engine);
            handler.setHandshakeTimeoutMillis(0); // The deadline for a login covers it.
            channel.pipeline().addLast(handler);
        }
        channel.pipeline().addLast(new FirstByte(link), new Delivery(link, surplus > 0));
    }

    private static String crowding() {
        return "the node has all the " + Limit.DDB_CONNECTIONS.value()
                + " connections that it takes from DolphinDB's clients" + Limit.DDB_CONNECTIONS.setting();
    }

    private void drop(Link link, String cause) {
        if (!link.isClosed()) {
            service.onDropped(link, cause);
            link.close();
        }
    }

    private final class FirstByte extends ByteToMessageDecoder {
        private final Link link;

        FirstByte(Link link) {
            this.link = link;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> decoded) {
            byte first = bytes.getByte(bytes.readerIndex());
            if (first == 'G') {
                List<ChannelHandler> handlers = new ArrayList<>(WebSockets.handlers(link, service));
                Collections.reverse(handlers);
                handlers.forEach(handler -> context.pipeline().addAfter(context.name(), null, handler));
            } else if (first != 'A') {
                bytes.skipBytes(bytes.readableBytes());
                drop(
                        link,
                        "it speaks neither DolphinDB's API protocol nor WebSocket"
                                + (tls == null ? "; this node has no TLS" : ""));
                return;
            }
            context.pipeline().remove(this);
        }
    }

    private final class Delivery extends SimpleChannelInboundHandler<ByteBuf> {
        private final Link link;
        private final boolean isSurplus;
        private boolean served;

        Delivery(Link link, boolean isSurplus) {
            this.link = link;
            this.isSurplus = isSurplus;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
            link.receive(bytes.retain());
            if (!served) {
                served = true;
                if (isSurplus) {
                    service.turnAway(link, crowding());
                } else {
                    service.serve(link);
                }
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            link.onWritabilityChanged();
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof SslCloseCompletionEvent) {
                link.close(); // The Python client's close waits for the answer.
            } else if (event instanceof SslHandshakeCompletionEvent handshake
                    && handshake.cause() instanceof SSLException failure) {
                // Its exception comes only after the channel has closed.
                // The message for bytes that are not TLS may hold them, and so a password.
                drop(
                        link,
                        failure instanceof NotSslRecordException
                                ? "this node speaks only TLS; turn on the client's enableSSL, or use wss://"
                                : "its TLS handshake has failed: " + failure.getMessage());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            if (failure instanceof IOException && !(failure instanceof SSLException)) {
                link.close(); // A reset is how many clients say goodbye.
            } else if (failure.getCause() instanceof NotSslRecordException) {
                drop(link, "it has sent bytes that are not TLS");
            } else {
                drop(link, String.valueOf(failure.getMessage()));
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }
}
