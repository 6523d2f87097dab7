package io.minke.ddb.transport;

import io.minke.ddb.wire.MalformedException;
import io.minke.ddb.wire.RequestMemory;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.util.ReferenceCountUtil;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a channel that has begun with an HTTP request into a WebSocket. */
final class WebSockets {
    private static final int MAX_FRAME_BYTES = 64 << 20;
    /** The npm package names one of these. A language is then refused by its flag, with a reason. */
    private static final String PROTOCOLS = "streaming,python,q";

    private static final Pattern LOCAL_ORIGIN = Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    private WebSockets() {}

    /** The handlers, in the order in which bytes pass them. */
    static List<ChannelHandler> handlers(Link link, Port.Service service) {
        Meter meter = new Meter(link, service.memory());
        return List.of(
                meter,
                new HttpServerCodec(),
                new HttpObjectAggregator(0),
                new Handshake(link, service),
                new WebSocketServerProtocolHandler(WebSocketServerProtocolConfig.newBuilder()
                        .websocketPath("/")
                        .checkStartsWith(true)
                        .subprotocols(PROTOCOLS)
                        .maxFramePayloadLength(MAX_FRAME_BYTES)
                        .build()),
                new SimpleChannelInboundHandler<WebSocketFrame>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
                        meter.reset();
                        context.fireChannelRead(frame.content().retain());
                    }
                });
    }

    /** Netty gathers a whole frame before anyone reads it, so its bytes count as a request's. */
    private static final class Meter extends ChannelInboundHandlerAdapter {
        private final Link link;
        private final RequestMemory memory;
        private RequestMemory.@Nullable Share share;

        Meter(Link link, RequestMemory memory) {
            this.link = link;
            this.memory = memory;
            link.onClose(this::reset);
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            share = share == null ? memory.share(link.isAdmitted()) : share;
            try {
                share.take(((ByteBuf) bytes).readableBytes());
            } catch (MalformedException tooMuch) {
                ReferenceCountUtil.release(bytes);
                throw tooMuch;
            }
            context.fireChannelRead(bytes);
        }

        void reset() {
            if (share != null) {
                share.close();
                share = null;
            }
        }
    }

    private static final class Handshake extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final Link link;
        private final Port.Service service;

        Handshake(Link link, Port.Service service) {
            this.link = link;
            this.service = service;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            String origin = request.headers().get(HttpHeaderNames.ORIGIN);
            if (!request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
                    || !request.uri().startsWith("/")) {
                refuse(
                        context,
                        HttpResponseStatus.UPGRADE_REQUIRED,
                        "this port is for DolphinDB's clients; the console is on the HTTP port");
            } else if (origin != null && !LOCAL_ORIGIN.matcher(origin).matches() && !service.asksForPasswords()) {
                // A browser lets any page open a WebSocket to this machine.
                refuse(
                        context,
                        HttpResponseStatus.FORBIDDEN,
                        "a page of another site may connect only once admin has a password");
            } else {
                link.becomeWebSocket(new QueryStringDecoder(request.uri()).parameters());
                context.pipeline().remove(this);
                context.fireChannelRead(request.retain());
            }
        }

        private void refuse(ChannelHandlerContext context, HttpResponseStatus status, String reason) {
            service.onDropped(link, reason);
            var unused = context.writeAndFlush(new DefaultFullHttpResponse(
                            HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(reason + "\n", StandardCharsets.UTF_8)))
                    .addListener(ChannelFutureListener.CLOSE);
        }
    }
}
