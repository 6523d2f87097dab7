package io.minke.cli.connect;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.session.files.FileErrors;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Secrets come from a file, the environment or the keyboard. No flag takes one, since {@code ps} would show it. */
public final class Secrets {
    private static final int MAX_BYTES = 4096;
    private static final int RANDOM_BYTES = 32;

    private Secrets() {}

    /** From the file if one is named, and otherwise from the variable. */
    public static Optional<String> read(@Nullable Path file, String variable) {
        return file != null ? Optional.of(firstLineOf(file)) : fromEnvironment(variable);
    }

    public static Optional<String> fromEnvironment(String variable) {
        return Optional.ofNullable(System.getenv(variable)).filter(value -> !value.isEmpty());
    }

    public static String firstLineOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return firstLineOf(in, file.toString());
        } catch (IOException failure) {
            throw new CommandException(
                    Minke.WRONG_USAGE, "cannot read " + file + ": " + FileErrors.reason(file, failure));
        }
    }

    public static String firstLineOf(InputStream in, String name) throws IOException {
        String line = new String(in.readNBytes(MAX_BYTES), StandardCharsets.UTF_8)
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^\\uFEFF", "")
                .strip();
        // Otherwise a password would silently be set that nobody can type.
        if (line.contains("\uFFFD") || line.contains("\0")) {
            throw new CommandException(Minke.WRONG_USAGE, name + " is not UTF-8 text; save it as UTF-8");
        }
        if (line.isEmpty() || line.length() == MAX_BYTES) {
            throw new CommandException(
                    Minke.WRONG_USAGE,
                    "the first line of " + name + " must be the secret, of under " + MAX_BYTES + " bytes");
        }
        return line;
    }

    /** Empty if nobody is at a terminal. */
    @SuppressWarnings("SystemConsoleNull") // The descriptor is asked too.
    public static Optional<String> ask(String prompt) {
        Console console = Terminal.isTerminal(0) ? System.console() : null;
        return Optional.ofNullable(console == null ? null : console.readPassword("%s: ", prompt))
                .map(String::new);
    }

    public static String random() {
        byte[] bytes = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** Makes a new file that only its owner can read. */
    public static void write(Path file, String text) throws IOException {
        FileAttribute<?>[] ownerOnly =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        Files.writeString(Files.createFile(file, ownerOnly), text);
    }
}
