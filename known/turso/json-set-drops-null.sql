-- json_set() does not append the NULL of an aggregate.
-- engine: turso
CREATE TABLE t1(b);
-- expect: '[1,null]'
SELECT json_set(json_array(1), '$[1]', max(1)) FROM t1;
