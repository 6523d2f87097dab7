package io.minke.raft.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class FileRecordTest {
    @Test
    void theChecksumOfPiecesIsThatOfTheWhole() {
        Random random = new Random(1);
        FileRecord record = FileRecord.empty(0);
        CRC32C whole = new CRC32C();
        for (int piece = 0; piece < 200; piece++) {
            byte[] bytes = new byte[random.nextInt(1 << random.nextInt(20))];
            random.nextBytes(bytes);
            record = record.after(ByteBuffer.wrap(bytes));
            whole.update(bytes);
            assertThat(record.checksum()).isEqualTo((int) whole.getValue());
        }
    }
}
