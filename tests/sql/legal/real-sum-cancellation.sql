-- Sums of reals are approximate, and cancellation makes the error as large as the result
-- (lang_aggfunc.html, floatingpoint.html).
-- excused-as: inexact-sum
CREATE TABLE ledger(delta REAL);
INSERT INTO ledger VALUES (1e30), (1.0), (-1e30);
-- tolerance: 1e-12
-- expect: 1e30
SELECT total(delta) FROM ledger WHERE delta > 0;
