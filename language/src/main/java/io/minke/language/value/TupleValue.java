package io.minke.language.value;

import io.minke.columnar.CancellableThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A run of values of any form. */
public final class TupleValue implements Value {
    private final List<Value> elements;
    private final boolean readOnly;
    private boolean columnar;

    public TupleValue(List<? extends Value> elements) {
        this(elements, false);
    }

    private TupleValue(List<? extends Value> elements, boolean readOnly) {
        this.elements = new ArrayList<>(elements.size());
        this.readOnly = readOnly;
        for (Value element : elements) {
            this.elements.add(readOnly ? element.frozen() : element.copy());
        }
    }

    public List<Value> elements() {
        return Collections.unmodifiableList(elements);
    }

    /** Whether each element is a row, as in a table's column, so that it is indexed as an array vector is. */
    public boolean isColumnar() {
        return columnar;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setColumnar(boolean rows) {
        Values.requireChangeable(readOnly);
        columnar = rows;
    }

    /** Other elements, which are rows if these are. */
    public TupleValue withElements(List<? extends Value> others) {
        return like(others, false);
    }

    private TupleValue like(List<? extends Value> others, boolean frozen) {
        TupleValue tuple = new TupleValue(others, frozen);
        tuple.columnar = columnar;
        return tuple;
    }

    public int size() {
        return elements.size();
    }

    public void append(Value element) {
        Values.requireChangeable(readOnly);
        elements.add(element.copy());
    }

    public void replace(List<Value> others) {
        Values.requireChangeable(readOnly);
        List<Value> copies = others.stream().map(Value::copy).toList();
        elements.clear();
        elements.addAll(copies);
    }

    public void set(int index, Value element) {
        Values.requireChangeable(readOnly);
        elements.set(index, element.copy());
    }

    @Override
    public TupleValue copy() {
        // Tuples of tuples can double with each statement.
        CancellableThread.checkpoint();
        return like(elements, false);
    }

    @Override
    public TupleValue frozen() {
        return readOnly ? this : like(elements, true);
    }

    @Override
    public String display() {
        return Displays.tuple(elements);
    }

    @Override
    public String describe() {
        return "a tuple of " + Displays.count(size(), "value");
    }
}
