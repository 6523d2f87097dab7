package io.minke.session.streaming;

import io.minke.columnar.Batch;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Fitting;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.tablelog.TableKeys;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stream table as scripts hold it. Its rows move to the cluster if it is made persistent. */
final class StreamTable implements TableValue.Remote {
    private final Streaming streaming;
    private final TableKeys keys;
    private volatile Rows rows;
    private volatile @Nullable String filterColumn;
    private volatile @Nullable Clock arrivalClock;

    StreamTable(Streaming streaming, TableKeys keys, Rows rows) {
        this.streaming = streaming;
        this.keys = keys;
        this.rows = rows;
    }

    static Optional<StreamTable> of(@Nullable Value value) {
        return value instanceof TableValue table
                ? table.remote().filter(StreamTable.class::isInstance).map(StreamTable.class::cast)
                : Optional.empty();
    }

    TableValue handle() {
        return TableValue.handle(this);
    }

    TableKeys keys() {
        return keys;
    }

    Rows rows() {
        return rows;
    }

    boolean isInCluster() {
        return rows instanceof ClusterRows;
    }

    long settledEnd() {
        return (rows instanceof ClusterRows stored ? stored.settledBounds() : rows.bounds()).end();
    }

    Optional<String> filterColumn() {
        return Optional.ofNullable(filterColumn);
    }

    void setFilterColumn(String column) {
        filterColumn = column;
    }

    /** The caller has seen that it is empty and has no subscriber. */
    synchronized void moveTo(ClusterRows stored) {
        rows = stored;
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public List<Batch> read() {
        streaming.settle();
        return rows.read();
    }

    @Override
    public Schema appendedSchema() {
        return arrivalClock == null ? schema() : new Schema(schema().fields().subList(0, schema().size() - 1));
    }

    @Override
    public String typeName() {
        return "STREAMING TABLE";
    }

    Optional<String> arrivalColumn() {
        return arrivalClock == null ? Optional.empty() : Optional.of(schema().name(schema().size() - 1));
    }

    /** From now on, the last column gets the time of each append. */
    void stampArrivals(Clock clock) {
        arrivalClock = clock;
    }

    private Batch stamped(Batch given) {
        Clock clock = arrivalClock;
        if (clock == null) {
            return given;
        }
        int last = schema().size() - 1;
        if (given.schema().size() != last) {
            throw new DataException("the table fills in its column '" + schema().name(last) + "' itself, so it takes "
                    + last + " columns, but the data has " + given.schema().size());
        }
        Batch fitted = Fitting.fit(given, appendedSchema());
        long nanos = Duration.between(LocalDate.EPOCH.atStartOfDay(), LocalDateTime.now(clock))
                .toNanos();
        Scalar now = Casts.cast(Scalar.ofInteger(DataType.NANOTIMESTAMP, nanos), schema().type(last));
        return Batch.generate(
                schema(), column -> column < last ? fitted.column(column) : Column.repeat(now, given.rowCount()));
    }

    @Override
    public void append(Batch given) {
        streaming.beforeAppending(this);
        Batch more = stamped(given);
        if (rows instanceof ClusterRows stored) {
            stored.append(more);
            streaming.noteClusterWrite();
        } else {
            synchronized (this) {
                rows.append(more);
            }
            streaming.noteWrite(this);
        }
    }

    @Override
    public synchronized void addColumns(Schema added) {
        if (arrivalClock != null) {
            throw new DataException("no column can be added after the one that setStreamTableTimestamp has named");
        } else if (isInCluster() || streaming.isSubscribed(this)) {
            throw new DataException(
                    "columns can be added only to a stream table that is not persistent and has no subscriber");
        }
        Rows wider = new LocalRows(
                new Schema(Stream.concat(schema().fields().stream(), added.fields().stream())
                        .toList()),
                keys);
        int width = schema().size();
        try (Rows.Reader reader = rows.readFrom(0)) {
            for (long end = rows.bounds().end(); reader.offset() < end; ) {
                Batch step = reader.poll(0).orElseThrow();
                wider.append(Batch.generate(
                        wider.schema(),
                        column -> column < width
                                ? step.column(column)
                                : Column.repeat(Scalar.nullOf(wider.schema().type(column)), step.rowCount())));
            }
        }
        rows = wider;
    }
}
