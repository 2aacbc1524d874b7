-- Each arm of an OR uses its own index, and duplicates are removed (optoverview.html).
CREATE TABLE mail(sender INT, receiver INT, size INT);
CREATE INDEX mail_sender ON mail(sender);
CREATE INDEX mail_receiver ON mail(receiver, size);
INSERT INTO mail VALUES (1, 2, 10), (2, 1, 20), (1, 1, 30), (NULL, 3, NULL);
-- expect-plan: MULTI-INDEX OR
SELECT * FROM mail WHERE sender = 1 OR (receiver = 1 AND size > 15);
-- expect-plan: MULTI-INDEX OR
SELECT a.size, b.size FROM mail AS a LEFT JOIN mail AS b ON b.sender = a.size / 10 OR b.receiver = a.sender;
-- expect-plan: MULTI-INDEX OR
DELETE FROM mail WHERE sender = 2 OR receiver = 3;
