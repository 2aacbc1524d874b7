// A thread of driver.js. It sends the reply for a statement that Turso is still running at its
// deadline, and planfuzz then ends the process.
'use strict';
const {deadline, reply, replies} = require('worker_threads').workerData;

setInterval(() => {
  const {user, system} = process.cpuUsage();
  const due = Atomics.load(deadline, 0);
  if (due && (user + system) / 1000 > due && Atomics.compareExchange(deadline, 0, due, 0) === due)
    require('fs').writeSync(replies, Buffer.from(reply));
}, 50);
