-- Equalities on one column, joined by OR, become IN (optoverview.html).
CREATE TABLE task(state TEXT, owner INT);
CREATE INDEX task_state ON task(state);
INSERT INTO task VALUES ('open', 1), ('done', 2), ('1', 3), (NULL, 4);
-- expect-plan: task_state (state=?)
-- expect-no-plan: MULTI-INDEX OR
SELECT owner FROM task WHERE state = 'open' OR 'done' = state OR state = 1;
