// Cuts a script into words and signs. No word is reserved (a column may be called `last`, `end` or `limit`), so every
// word leaves here as NAME. TokenFilter then gives each token the type that it has where it stands.
lexer grammar ScriptLexer;

// The types that only TokenFilter gives. ScriptGrammar.g4 shows what each is for.
tokens {
    END, OMITTED, ALL_COLUMNS, REFERENCE, PREFIX, INFIX, UNARY, NOT, IS_NULL, ADVERB, ARGUMENT_NAME, WORD_LITERAL, BRANCH,
    META_OPEN, META_CLOSE, PARTIAL_OPEN, DICTIONARY_OPEN, LAMBDA_OPEN, LAMBDA_PARAMETER, ANONYMOUS_DEF,
    DEF, MUTABLE, IF, ELSE, FOR, IN, DO, WHILE, TRY, CATCH, RETURN, THROW, BREAK, CONTINUE, COMMAND, CONST, GO,
    USE_CATALOG, USE, MODULE, SHARE, TIMER, TIMER_OPEN, CLASS, FIELD, SCHEMA_COMMAND, DETAIL,
    SELECT, HINT, TOP, DISTINCT, AS, FROM, JOIN, ON, WHERE, GROUP_BY, CGROUP_BY, CONTEXT_BY, CSORT, PIVOT_BY, HAVING,
    ORDER_BY, DIRECTION, NULLS_ORDER, LIMIT, MAP, UNION, WITH, CLAUSE_COMMA, OVER, PARTITION_BY,
    CASE, WHEN, THEN, CASE_ELSE, CASE_END, INSERT_INTO, VALUES, UPDATE, SET, DELETE_FROM
}

SPACE: [ \t\r\f\u00A0\u3000]+ -> skip;
LINE_COMMENT: '//' ~'\n'* -> skip;
BLOCK_COMMENT: '/*' .*? '*/' -> skip;
UNCLOSED_COMMENT: '/*';
NEWLINE: '\n';

// A suffix stays with its number: 1l, 2.5f, 00F, 5m, 2020.01M.
NUMBER: ([0-9]+ ('.' [0-9]+)? | '.' [0-9]+) ([eE] [+-]? [0-9]+)? [a-zA-Z]* | '0' [xX] [0-9a-fA-F]+;
TEMPORAL: DATE ([T ] CLOCK | 'T' [0-9] [0-9])? | CLOCK | [0-9]? [0-9] ':' [0-9] [0-9] 'm';
fragment DATE: [0-9] [0-9] [0-9] [0-9] '.' [0-9]? [0-9] '.' [0-9]? [0-9];
fragment CLOCK: [0-9]? [0-9] ':' [0-9] [0-9] ':' [0-9] [0-9] ('.' [0-9]+)?;
STRING: '"' (~["\\] | '\\' .)* '"' | '\'' (~['\\\n] | '\\' .)* '\'';
SYMBOL: '`' [a-zA-Z0-9_.\u00C0-\u1FFF\u3040-\uD7FF]*;

// A final ! belongs to the name (append!), except in a!=b, which Words splits again.
NAME: WORD ('::' WORD)* ('!' '='?)?;
QUOTED_NAME: '_"' ~["\n]* '"';
MACRO: '_$' '$'? WORD;
ANNOTATION: '@' WORD;
fragment WORD: [a-zA-Z_\u00C0-\u1FFF\u3040-\uD7FF] [a-zA-Z0-9_\u00C0-\u1FFF\u3040-\uD7FF]*;

OPERATOR: [-+*/\\%$^&|<>] | '**' | '..' | '&&' | '||' | '==' | '!=' | '<>' | '<=' | '>=' | '<<' | '>>' | '<-';
ASSIGN: [-+*/\\]? '=';
BANG: '!';
ARROW: '->';
SCOPE: '::';
COLON: ':';
QUESTION: '?';
DOT: '.';
COMMA: ',';
SEMICOLON: ';';
OPEN: '(';
CLOSE: ')';
BRACKET_OPEN: '[';
BRACKET_CLOSE: ']';
BRACE_OPEN: '{';
BRACE_CLOSE: '}';
STRAY: .;
