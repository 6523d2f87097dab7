package io.minke.raft;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.util.ExitUtils;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Every departure from Ratis's defaults. */
final class RatisSettings {
    private static final long MEBIBYTE = 1 << 20;

    /** Held, because a logger that is collected forgets its level. */
    private static final Logger SHADED_LOGGER = Logger.getLogger("org.apache.ratis.thirdparty");

    /** It warns, with a stack trace, whenever a peer dies in mid-stream. */
    private static final Logger STREAM_LOGGER =
            Logger.getLogger("org.apache.ratis.thirdparty.io.grpc.netty.NettyServerHandler");

    static {
        STREAM_LOGGER.setLevel(Level.SEVERE);
        SHADED_LOGGER.setLevel(Level.WARNING);
        // The first use of ExitUtils also takes over the whole process's handler of uncaught exceptions.
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        ExitUtils.disableSystemExit();
        Thread.setDefaultUncaughtExceptionHandler(handler);
    }

    private RatisSettings() {}

    static RaftProperties forServer(String host, int port, Path directory) {
        RaftProperties properties = new RaftProperties();
        GrpcConfigKeys.Server.setHost(properties, host);
        GrpcConfigKeys.Server.setPort(properties, port);
        GrpcConfigKeys.Server.setLogMessageBatchDuration(properties, TimeDuration.ONE_MINUTE);
        RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));

        RaftConfigKeys.Rpc.setType(properties, new Appender.Transport());

        // Long, for a busy machine. LeaderWatch starts most elections far sooner.
        Rpc.setTimeoutMin(properties, millis(2000));
        Rpc.setTimeoutMax(properties, millis(3000));
        RaftServerConfigKeys.setStagingTimeout(properties, millis(6000));
        // Entries are large, and commits may have to wait for a new member as soon as it counts.
        RaftServerConfigKeys.setStagingCatchupGap(properties, 32);
        hurryFirstElection(properties, false);
        // Also how long a leader that lost its majority stays out of elections, which it may be alone able to win.
        RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(properties, millis(3000));
        RaftServerConfigKeys.setSleepDeviationThreshold(properties, millis(1000));
        // A longer pause, such as a suspended laptop, would close the server for good.
        RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(36_500, TimeUnit.DAYS));
        // No proposal is ever retried, so this cache only holds results in memory.
        RaftServerConfigKeys.RetryCache.setExpiryTime(properties, millis(5000));

        Log.setLogMetadataEnabled(properties, false);
        // Its chain of appends can run one twice at once, and after that failure refuses every later one.
        Log.setAppendEntriesComposeEnabled(properties, false);
        Log.setWriteBufferSize(properties, SizeInBytes.valueOf(4 * MEBIBYTE + 8));
        Log.setSegmentCacheNumMax(properties, 2);
        Log.setSegmentCacheSizeMax(properties, SizeInBytes.valueOf(32 * MEBIBYTE));
        // A dead member must not hold back the purge.
        Log.setPurgeUptoSnapshotIndex(properties, true);
        Log.setPurgeGap(properties, 1);
        Log.Appender.setWaitTimeMin(properties, TimeDuration.ZERO);
        // The leader only gives notice, and the follower fetches: see CatchUp.
        Log.Appender.setInstallSnapshotEnabled(properties, false);
        // The default backs off to 5 s, for which a member that is back would hear nothing.
        Log.Appender.setRetryPolicy(properties, "10ms,5, 500ms,2000000000");
        return properties;
    }

    /** Ratis reads these once, as a group starts, so each group can have its own. */
    static void forNextGroup(RaftProperties properties, Path directory, long snapshotBytes) {
        RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));
        // A member that is just behind should not need a snapshot.
        Log.setPurgePreservationLogNum(properties, Math.max(16, snapshotBytes / MEBIBYTE));
        // Only whole segments are purged.
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(Math.min(snapshotBytes / 2, 8 * MEBIBYTE)));
    }

    /** Ratis reads these at each try, for all groups. Members that hurry together keep deposing each other. */
    static void hurryFirstElection(RaftProperties properties, boolean hurry) {
        Rpc.setFirstElectionTimeoutMin(properties, millis(hurry ? 5 : 150));
        Rpc.setFirstElectionTimeoutMax(properties, millis(hurry ? 10 : 400));
    }

    private static TimeDuration millis(long count) {
        return TimeDuration.valueOf(count, TimeUnit.MILLISECONDS);
    }
}
