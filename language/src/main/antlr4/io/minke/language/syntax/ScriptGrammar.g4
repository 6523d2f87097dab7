// The DolphinDB script language, over the tokens that TokenFilter has classified. Nearly every choice needs one token
// of lookahead, so the generated parser is plain switches and is fast in a JVM that has just started.
parser grammar ScriptGrammar;

options { tokenVocab = ScriptLexer; }

// END is a semicolon, or a line break where a statement can end.
script: statements EOF;
statements: statement? (END statement?)*;
block: BRACE_OPEN statements BRACE_CLOSE;

statement
    : expressions (ASSIGN expressions)?                                        # simple
    | CONST NAME ASSIGN expression                                             # constant
    | REFERENCE NAME ASSIGN expression                                         # reference // &x = y
    | ANNOTATION* DEF NAME parameters body                                     # define
    | block                                                                    # nested
    | IF OPEN expression CLOSE statement (ELSE statement)?                     # if
    | FOR OPEN NAME (COMMA NAME)* IN expression CLOSE statement                # for
    | DO block WHILE OPEN expression CLOSE                                     # doWhile
    | TRY block CATCH OPEN NAME CLOSE block                                    # try
    | RETURN expressions?                                                      # return
    | THROW expression                                                         # throw
    | (BREAK | CONTINUE | GO)                                                  # word
    | COMMAND expressions                                                      # command // print a, b; assert x
    | (USE_CATALOG | USE | MODULE) NAME                                        # use
    | SHARE item                                                               # share
    | TIMER (TIMER_OPEN expression CLOSE)? statement                           # timer
    | INSERT_INTO tableName (OPEN NAME (COMMA NAME)* CLOSE)? (VALUES row (COMMA row)* | query) # insert
    | UPDATE operand SET change (CLAUSE_COMMA change)* (FROM source)? clause*  # update
    | DELETE_FROM operand clause*                                              # delete
    | SCHEMA_COMMAND DETAIL+                                                   # schemaChange
    | CLASS NAME (BRANCH NAME)? block                                          # defineClass
    | FIELD DETAIL+                                                            # field
    ;

parameters: OPEN (parameter (COMMA parameter)*)? CLOSE;
parameter: MUTABLE? NAME (ASSIGN expression)?;
body: block | BRANCH expression;

// Expressions

expressions: expression (COMMA expression)*;
expression: formula | lambda | query;
lambda
    : (LAMBDA_PARAMETER | LAMBDA_OPEN (NAME (COMMA NAME)*)? CLOSE) ARROW expression
    | ANONYMOUS_DEF parameters body
    ;

// A flat chain, which OperatorChain groups. From loose to tight:
//   ? :    || or    && and    not    == != < <= > >= in between like    |    ^    &    << >>    + -
//   * ** / \ % $ <- and a named function (x pow y)    a function before its argument (sum 1..3)    : ..    - !
// BRANCH is a colon that is not the pair operator.
formula: term (infix term)* (QUESTION formula BRANCH formula)?;
infix: INFIX ADVERB*;
term: prefix* operand IS_NULL?;
prefix: UNARY | NOT | PREFIX ADVERB*;

operand: primary postfix*;
postfix
    : OPEN arguments CLOSE
    | PARTIAL_OPEN arguments BRACE_CLOSE
    | BRACKET_OPEN arguments BRACKET_CLOSE
    | DOT (NAME | QUOTED_NAME | ALL_COLUMNS)
    | ADVERB
    | OVER OPEN (PARTITION_BY items)? (ORDER_BY sortKeys)? DETAIL* CLOSE
    ;
primary
    : (NUMBER | TEMPORAL | STRING | SYMBOL | WORD_LITERAL)+ // Several in a row are a vector.
    | NAME | QUOTED_NAME | MACRO | OMITTED | ALL_COLUMNS
    | OPEN arguments CLOSE
    | BRACKET_OPEN arguments BRACKET_CLOSE
    | DICTIONARY_OPEN (entry (COMMA entry)*)? BRACE_CLOSE
    | META_OPEN item META_CLOSE
    | CASE subject=formula? (WHEN tests+=formula THEN results+=formula)+ (CASE_ELSE otherwise=formula)? CASE_END
    ;
entry: formula BRANCH expression;
arguments: (argument (COMMA argument)*)?;
argument: (ARGUMENT_NAME ASSIGN)? item;
item: formula alias? | lambda | query;
alias: AS (NAME | QUOTED_NAME | MACRO | STRING | SYMBOL+);

// SQL. A comma that continues a clause is CLAUSE_COMMA, so a query can be an argument of a call.

query: (WITH namedQuery (CLAUSE_COMMA namedQuery)*)? select (UNION select)*;
namedQuery: NAME AS OPEN query CLOSE;
select: SELECT HINT? (TOP formula END)? DISTINCT? items (FROM source)? clause*;
items: column (CLAUSE_COMMA column)*;
column: formula alias?;
source: table join*;
join: (JOIN | CLAUSE_COMMA) table (ON formula)?;
table: operand alias?;
clause
    : kind=(WHERE | GROUP_BY | CGROUP_BY | CONTEXT_BY | PIVOT_BY | HAVING | LIMIT) items
    | kind=(CSORT | ORDER_BY) sortKeys
    | kind=MAP
    ;
sortKeys: sortKey (CLAUSE_COMMA sortKey)*;
sortKey: formula DIRECTION? NULLS_ORDER?;
tableName: NAME (DOT NAME)*;
row: OPEN arguments CLOSE;
change: ARGUMENT_NAME ASSIGN formula;
