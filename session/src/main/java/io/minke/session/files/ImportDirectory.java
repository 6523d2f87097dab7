package io.minke.session.files;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The only files that the scripts which a server runs may reach. */
public final class ImportDirectory {
    public static final String OPTION = "--import-dir";
    public static final ImportDirectory NONE = new ImportDirectory(null);

    /** With no link in its path. */
    private final @Nullable Path root;

    private ImportDirectory(@Nullable Path root) {
        this.root = root;
    }

    /** Fails with a message for the user unless the directory exists. */
    public static ImportDirectory at(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new IOException(OPTION + " takes a directory that exists, but is given " + directory);
        }
        return new ImportDirectory(directory.toRealPath());
    }

    /** Fails with a message for the user if scripts could reach any of a data directory, which exists. */
    public void requireApartFrom(Path data) throws IOException {
        Path real = data.toRealPath();
        if (root != null && (real.startsWith(root) || root.startsWith(real))) {
            throw new IOException(
                    OPTION + " and --data-dir must lie apart, or scripts could read and change every table's files");
        }
    }

    /** The file that a script means, with no link in its path. It need not exist. */
    public Path resolve(String name) {
        if (root == null) {
            throw new DataException("cannot use " + name
                    + ": scripts on this node reach no files, as it was started without " + OPTION + " DIR");
        }
        try {
            Path wanted = root.resolve(name).normalize();
            Path known = wanted;
            while (!Files.exists(known, LinkOption.NOFOLLOW_LINKS)) {
                known = requireNonNull(known.getParent());
            }
            Path real = known.toRealPath().resolve(known.relativize(wanted));
            if (real.startsWith(root)) {
                return real;
            }
        } catch (IOException brokenLink) {
            // Writing through it could make a file anywhere. The refusal is the same, so it tells nothing of what is
            // outside.
        } catch (InvalidPathException invalid) {
            throw new DataException("'" + name + "' is not a path: " + invalid.getReason());
        }
        throw new DataException("cannot use " + name + ": it does not lead to a place inside " + root
                + ", which is this node's " + OPTION);
    }

    /** As {@link #resolve}, for a file that is looked for: empty if it is absent, or if there is no directory. */
    public Optional<Path> find(String name) {
        return root == null ? Optional.empty() : Optional.of(resolve(name)).filter(Files::exists);
    }
}
