package io.minke.session.streaming;

import io.minke.language.value.Arguments;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.Value;
import io.minke.planner.QualifiedName;
import java.util.List;

/**
 * The arguments of {@code subscribeTable}.
 *
 * @param hash -1 if there is none
 */
record SubscriptionSettings(
        String tableName,
        String action,
        boolean asTable,
        int batchSize,
        double throttleSeconds,
        int hash,
        boolean reconnect,
        boolean persistOffset,
        boolean timeTrigger,
        boolean needsMessageId,
        Value handler,
        Value filter) {
    /** The most rows that may be asked to wait for a handler. */
    static final int MOST_BATCH_ROWS = 10_000_000;

    private static final double MOST_SECONDS = 86_400;

    static SubscriptionSettings of(Arguments call) {
        double throttle = call.number("throttle");
        if (!(throttle >= 0.001 && throttle <= MOST_SECONDS)) {
            throw call.wrong("throttle", "from 0.001 to 86400 seconds");
        }
        return new SubscriptionSettings(
                call.text("tableName"),
                actionOf(call),
                call.bool("msgAsTable"),
                call.integer("batchSize", Integer.MIN_VALUE + 1, MOST_BATCH_ROWS),
                throttle,
                call.integer("hash", -1, Integer.MAX_VALUE),
                call.bool("reconnect"),
                call.bool("persistOffset"),
                call.bool("timeTrigger"),
                call.bool("handlerNeedMsgId"),
                call.value("handler"),
                call.value("filter"));
    }

    static String actionOf(Arguments call) {
        String action = call.has("actionName") ? call.text("actionName") : "";
        return action.isEmpty() ? action : QualifiedName.checked(action, "subscription");
    }

    static String topic(String tableName, String action) {
        return "minke/" + tableName + (action.isEmpty() ? "" : "/" + action);
    }

    String topic() {
        return topic(tableName, action);
    }

    /** The values through which it can change those of a script. */
    List<Value> held() {
        return List.of(handler, filter);
    }

    /** Whether the filter is values of the table's filter column, and not a function or the text of one. */
    boolean filtersByColumn() {
        return !(filter instanceof ScalarValue || filter instanceof FunctionValue);
    }

    long throttleNanos() {
        return (long) (throttleSeconds * 1e9);
    }
}
