package io.minke.session.files;

import io.minke.columnar.DataException;
import io.minke.columnar.limits.Limit;
import io.minke.language.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads scripts and modules. */
public final class ScriptFiles {

    private ScriptFiles() {}

    public static SourceFile read(String name, Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return read(name, in);
        } catch (IOException failure) {
            throw new DataException("cannot read " + name + ": " + FileErrors.reason(path, failure));
        }
    }

    public static SourceFile read(String name, InputStream in) throws IOException {
        int most = (int) Limit.SCRIPT_SIZE.value();
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length > most) {
            throw new DataException(name + " is over " + (most >> 20) + " MB" + Limit.SCRIPT_SIZE.setting()
                    + "; read data with loadText instead");
        }
        try {
            return new SourceFile(
                    name,
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString()
                            .replaceAll("\r\n?", "\n"));
        } catch (CharacterCodingException notText) {
            throw new DataException(name + " is not UTF-8 text; save it as UTF-8, or convert it with iconv");
        }
    }

    /** A module's file, from a directory of modules. */
    public static String fileOfModule(String module) {
        if (!module.matches("[\\p{L}\\d_]+(::[\\p{L}\\d_]+)*")) {
            throw new DataException("'" + module + "' is not the name of a module, such as ta or factors::volume");
        }
        return module.replace("::", "/") + ".dos";
    }
}
