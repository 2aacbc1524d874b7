SELECT c.region, count(*), sum(o.total) FROM orders o JOIN customer c ON c.id=o.customer WHERE o.status='paid' AND o.day BETWEEN '2024-03-01' AND '2025-03-01' GROUP BY c.region ORDER BY 1;
SELECT name FROM customer c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.customer=c.id AND o.total>249) AND region IN (1,2,3) ORDER BY id LIMIT 50;
SELECT day, sum(total), rank() OVER (ORDER BY sum(total) DESC) FROM orders WHERE status<>'open' GROUP BY day ORDER BY 1;
SELECT c.name, (SELECT max(total) FROM orders o WHERE o.customer=c.id) FROM customer c LEFT JOIN orders z ON z.id=c.id*30 WHERE z.id IS NULL;
