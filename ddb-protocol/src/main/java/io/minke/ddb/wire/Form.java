package io.minke.ddb.wire;

/** The second byte of every value. */
enum Form {
    SCALAR(0),
    VECTOR(1),
    PAIR(2),
    MATRIX(3),
    SET(4),
    DICTIONARY(5),
    TABLE(6);

    final int code;

    Form(int code) {
        this.code = code;
    }

    static Form of(int code) {
        for (Form form : values()) {
            if (form.code == code) {
                return form;
            }
        }
        throw new MalformedException("there is no form of value with the number " + code);
    }
}
