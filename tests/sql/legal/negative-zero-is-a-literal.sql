-- A minus sign and the number after it are one literal, which can be negative zero. Negating any
-- other zero gives positive zero. SQLite documents no sign for zero, and prints both alike.
-- excused-as: undocumented
SELECT -(0.0);
SELECT -(0.0 * 1);
SELECT -+0.0;
