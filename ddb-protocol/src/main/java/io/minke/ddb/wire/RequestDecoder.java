package io.minke.ddb.wire;

import io.minke.columnar.limits.Limit;
import io.minke.language.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a request: a line with the length of the command, the command, and then the values that the command counts. */
public final class RequestDecoder {
    private static final int MAX_LINE_BYTES = 512;
    private static final int MAX_VALUES = 65_536;
    private static final Pattern FIRST_LINE = Pattern.compile("API(2?) -?\\d{0,20} (\\d{1,10})(?: / (\\S*))?");
    /** The number of values and their byte order. */
    private static final Pattern COUNTS = Pattern.compile("\\n(\\d{1,9})\\n([01])\\n?\\z");

    private RequestDecoder() {}

    /** Returns only once all of it has come. */
    public static Request read(Input in, RequestMemory.Share memory) {
        Matcher line = FIRST_LINE.matcher(
                new String(in.bytesUntil((byte) '\n', MAX_LINE_BYTES, memory), StandardCharsets.ISO_8859_1));
        if (!line.matches()) {
            throw new MalformedException("the request does not start with a line of DolphinDB's API protocol");
        }
        long length = Long.parseLong(line.group(2));
        if (length > Limit.SCRIPT_SIZE.value()) {
            throw new MalformedException("a script takes at most " + (Limit.SCRIPT_SIZE.value() >> 20) + " MB"
                    + Limit.SCRIPT_SIZE.setting() + ", and this one claims " + length + " bytes");
        }
        Options options = Options.parse(!line.group(1).isEmpty(), Objects.requireNonNullElse(line.group(3), ""));
        Reading reading = new Reading(memory);
        options.refusal().ifPresent(reading::refuse);
        String[] command = reading.text(in.bytes((int) length, memory)).split("\n", 2);
        String rest = command.length == 2 ? command[1] : "";
        return switch (command[0]) {
            case "connect" -> new Request(Request.Kind.CONNECT, options, "", login(rest), reading.refusal());
            case "script" -> new Request(Request.Kind.SCRIPT, options, rest, List.of(), reading.refusal());
            case "function" -> withValues(Request.Kind.FUNCTION, options, rest, in, reading);
            case "variable" -> withValues(Request.Kind.VARIABLE, options, rest, in, reading);
            default -> throw new MalformedException("the command is none of connect, script, function and variable");
        };
    }

    private static List<Value> login(String text) {
        if (text.isEmpty()) {
            return List.of();
        }
        String[] lines = text.split("\n", 5);
        if (!lines[0].equals("login") || lines.length < 3) {
            throw new MalformedException("only a login, with a user and a password, may follow connect");
        }
        return List.of(Value.of(lines[1]), Value.of(lines[2]), Value.of(lines.length > 3 && lines[3].equals("true")));
    }

    private static Request withValues(Request.Kind kind, Options options, String text, Input in, Reading reading) {
        Matcher counts = COUNTS.matcher(text);
        if (!counts.find() || Integer.parseInt(counts.group(1)) > MAX_VALUES) {
            throw new MalformedException("the command does not end with its number of values, at most " + MAX_VALUES);
        } else if (counts.group(2).equals("0")) {
            throw new MalformedException("the values are big-endian, though the node has asked for little-endian");
        }
        ValueDecoder decoder = new ValueDecoder(in, reading);
        List<Value> values = new ArrayList<>();
        for (int left = Integer.parseInt(counts.group(1)); left > 0; left--) {
            values.add(decoder.read());
        }
        return new Request(kind, options, text.substring(0, counts.start()), values, reading.refusal());
    }
}
