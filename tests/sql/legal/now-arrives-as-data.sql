-- The query reads the clock, though 'now' stands only in the data (lang_datefunc.html,
-- deterministic.html).
-- excused-as: nothing
CREATE TABLE event(stamp TEXT);
INSERT INTO event VALUES ('now');
SELECT julianday(stamp) FROM event WHERE stamp IS NOT NULL;
