-- timediff() is a day out for a date past its month's end.
-- engine: turso
-- expect: '-6681-09-13 12:00:00.000'
SELECT timediff('24', '1969-09-31');
