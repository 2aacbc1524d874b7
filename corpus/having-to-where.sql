-- A HAVING term on the group's key moves to WHERE, where an index serves it (changes.html, 3.19.0).
CREATE TABLE loan(member INT, days INT);
CREATE INDEX loan_member ON loan(member);
INSERT INTO loan VALUES (1, 3), (1, 9), (2, 4), (NULL, 1);
-- expect-plan: loan_member (member=?)
SELECT member, max(days) FROM loan GROUP BY member HAVING member = 1 AND count(*) > 1;
