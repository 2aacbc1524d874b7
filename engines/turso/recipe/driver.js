// Serves Turso's Node addon over the pipe protocol (docs/pipe.md).
//
//   node driver.js ADDON
//
// A panic aborts the process, and planfuzz reads its place and message from standard error.
'use strict';
const {readSync, writeSync} = require('fs');

/** @typedef {{milliseconds: number, values: number, bytes: number}} Limits */
/** @typedef {{sql: string, parameters: Turso.Value[], limits: Limits}} Query */
/** @typedef {{database: Turso.Database, inTransaction: boolean}} Connection */

// Unlike require(), this takes a library under any name.
const loaded = {exports: /** @type {Turso.Addon} */ ({})};
process.dlopen(loaded, process.argv[2]);
const addon = loaded.exports;
Error.stackTraceLimit = 0;

const REQUESTS = 0, REPLIES = 3;
const STEP_ROW = 1, STEP_DONE = 2;
// What SQLite has, but one release or another keeps behind a flag.
const EXPERIMENTAL =
    ['views', 'triggers', 'strict', 'attach', 'vacuum', 'generated_columns', 'without_rowid'];
const CAN_INTERRUPT = 'setQueryTimeout' in addon.Statement.prototype;
const TIMED_OUT = 'statement was interrupted', TOO_LARGE = 'interrupted';

// ---- Values ----

const real = Buffer.alloc(8);

/** @param {Turso.Value} value */
function encode(value) {
  if (typeof value === 'bigint') return `i${value}`;
  if (typeof value === 'string') return `t${Buffer.from(value).toString('hex')}`;
  if (typeof value !== 'number') return value ? `b${value.toString('hex')}` : 'n';
  real.writeDoubleBE(value);
  return `r${real.toString('hex')}`;
}

/**
 * Throws if the addon would take it for another value.
 * @param {string} word
 */
function decode(word) {
  if (word[0] === 'n') return null;
  if (word[0] === 'i') return BigInt(word.slice(1));
  const bytes = Buffer.from(word.slice(1), 'hex');
  if (word[0] === 'b') return bytes;
  if (word[0] === 't') {
    const text = bytes.toString();
    if (!text.includes('\ufffd') || Buffer.from(text).equals(bytes)) return text;
    throw new Error('malformed UTF-8 is not supported');
  }
  const number = bytes.readDoubleBE();
  if (!Number.isInteger(number) || Math.abs(number) > 2 ** 63) return number;
  throw new Error('binding a whole real is not supported');
}

/** @param {Turso.Value} value */
function sizeOf(value) {
  return !value || typeof value === 'bigint' || typeof value === 'number' ?
      0 : Buffer.byteLength(value);
}

// ---- Errors ----

// The addon gives only messages. The first match counts.
/** @type {[string, RegExp][]} */
const CLASSES = [
  // Turso refuses these on purpose, and says so.
  ['unsupported', /cannot VACUUM an in-memory|JOIN requires an equality/],
  ['unsupported', /^(type mismatch|cannot determine .*) in CHECK|requires a numeric type/],
  ['internal', /^(Internal error|Corrupt database|I\/O error|Planning error|Database is busy)/],
  ['constraint', /constraint failed|^cannot store /],
  ['unsupported', /not (yet )?(support|implement)|unsupported|only support|experimental/i],
  ['unsupported', /^Not a valid pragma name/],
  ['syntax', /syntax error$|^(unexpected (token|end)|incomplete input|non-terminated)/],
  ['budget', /^((statement was )?interrupt|string or blob too big|Out of memory)/],
  ['limit', /too (many|large|deep|complex)|^Database is full|disk is full/],
  ['mismatch', /^datatype mismatch/],
  ['denied', /read-?only|is locked|statements in progress/],
];
const PREFIX = /^(Parse|Transaction|Conversion|Extension) error: |^Invalid argument supplied: /;
const BAD_ARGUMENT = /^(integer overflow|ESCAPE |frame )|JSON|argument/;

/**
 * The start of the reply for an error.
 * @param {string} thrown
 */
function describeError(thrown) {
  const text = thrown.replace(/^\w+ failed: (Runtime error: )?/, '').replace(/ \(\d+\)$/, '');
  const message = text.replace(PREFIX, '');
  const known = CLASSES.find(([, pattern]) => pattern.test(message));
  // The message of a RAISE has no prefix, and can be anything.
  const atRunTime = message === text && !BAD_ARGUMENT.test(text) ? 'constraint' : 'failed';
  const other = thrown.startsWith('prepare') ? 'rejected' : atRunTime;
  return `error ${known ? known[0] : other} ${encode(message)}`;
}

// ---- Statements ----

/**
 * Returns the reply, without the state. Throws what the addon throws.
 * @param {Turso.Database} database @param {Query} query
 */
function execute(database, {sql, parameters, limits}) {
  const statement = database.prepare(sql);
  try {
    statement.raw(true);
    if (CAN_INTERRUPT) statement.setQueryTimeout({queryTimeout: limits.milliseconds});
    const bound = parameters.length && Math.min(parameters.length, statement.parameterCount());
    for (let i = 0; i < bound; i++) statement.bindAt(i + 1, parameters[i]);
    for (let lines = '', width = 0, values = 0, bytes = 0; ;) {
      const result = statement.stepSync(), step = typeof result === 'number' ? result : result[0];
      if (step === STEP_DONE) return `${lines}done ${width || statement.columns().length}`;
      if (step !== STEP_ROW) {
        database.ioLoopSync();
        continue;
      }
      const row = statement.row();
      values += width = row.length;
      for (const value of row) bytes += sizeOf(value);
      if (values > limits.values || bytes > limits.bytes) throw new Error(TOO_LARGE);
      lines += `row ${row.map(encode).join(' ')}\n`;
    }
  } finally {
    statement.finalize();
  }
}

/**
 * The first value that the driver's own SQL gives, or undefined if it fails.
 * @param {Turso.Database} database @param {string} sql
 */
function ask(database, sql) {
  const limits = {milliseconds: 0, values: Infinity, bytes: Infinity};
  try {
    const [kind, word] = execute(database, {sql, parameters: [], limits}).split(/\s/);
    return kind === 'row' ? decode(word) : null;
  } catch (error) {
    return undefined;
  }
}

function cpuMilliseconds() {
  const {user, system} = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The addon's time limit goes by the clock, so a busy machine would cut statements short at random.
 * One that has not had its share of the CPU therefore runs again. A write in a transaction cannot,
 * and gets more time instead.
 * @param {Connection} connection @param {Query} query
 */
function executeFairly({database, inTransaction}, query) {
  const canRepeat = !inTransaction || /^\s*(SELECT|VALUES|EXPLAIN)\b/i.test(query.sql);
  const share = query.limits.milliseconds / 2;
  if (!canRepeat) query.limits.milliseconds *= 10;
  for (;; query.limits.milliseconds *= 2) {
    const start = cpuMilliseconds();
    try {
      return execute(database, query);
    } catch (error) {
      const {message} = /** @type {Error} */ (error);
      // Turso may keep a part of a write that was cut short.
      if (!canRepeat && [TIMED_OUT, TOO_LARGE].includes(message)) ask(database, 'ROLLBACK');
      if (!canRepeat || message !== TIMED_OUT || cpuMilliseconds() - start > share) throw error;
    }
  }
}

// Where Turso cannot be interrupted, a thread gives up in its name. Returns the cell that holds the
// CPU time at which to do so, or 0 between statements.
function startWatchdog() {
  const deadline = new Int32Array(new SharedArrayBuffer(4));
  const reply = `error abandoned ${encode(TIMED_OUT)} 0 0 0 0 0\n`;
  const {Worker} = require('worker_threads');
  new Worker(`${__dirname}/watchdog.js`, {workerData: {deadline, reply, replies: REPLIES}}).unref();
  return deadline;
}
let deadline = CAN_INTERRUPT ? null : startWatchdog();

/** @param {Connection} connection @param {Query} query */
function executeInTime(connection, query) {
  // Giving up costs every open database, and the watchdog's own start counts as CPU time.
  const spare = 200;
  // No release heeds its time limit inside a trigger.
  if (!deadline && /TRIGGER/i.test(query.sql)) deadline = startWatchdog();
  if (!deadline) return executeFairly(connection, query);
  Atomics.store(deadline, 0, cpuMilliseconds() + query.limits.milliseconds + spare);
  try {
    return executeFairly(connection, query);
  } finally {
    // If the watchdog has taken the deadline, it has replied too.
    if (!Atomics.exchange(deadline, 0, 0)) Atomics.wait(deadline, 0, 0);
  }
}

/**
 * Older releases do not tell, but refuse a second BEGIN.
 * @param {Turso.Database} database
 */
function isInTransaction(database) {
  if (database.inTransaction) return database.inTransaction();
  return ask(database, 'BEGIN') === undefined || ask(database, 'COMMIT') === undefined;
}

/** @param {Connection} connection */
function stateOf({database, inTransaction}) {
  const rowid = database.lastInsertRowid();
  const exact = Number.isSafeInteger(rowid) ? rowid : ask(database, 'SELECT last_insert_rowid()');
  return `${Number(inTransaction)} ${database.changes()} ${database.totalChanges()} ${exact} 0`;
}

/** @param {Connection} connection @param {string[]} words STEPS MS VALUES BYTES SQL PARAMETER... */
function run(connection, words) {
  const [, milliseconds, values, bytes] = words.slice(0, 4).map(Number);
  let reply, sql = '';
  try {
    sql = String(decode(words[4]));
    const parameters = words.slice(5).map(decode);
    reply = executeInTime(connection, {sql, parameters, limits: {milliseconds, values, bytes}});
  } catch (error) {
    reply = describeError(/** @type {Error} */ (error).message);
  }
  if (connection.inTransaction || /BEGIN|SAVEPOINT/i.test(sql))
    connection.inTransaction = isInTransaction(connection.database);
  return `${reply} ${stateOf(connection)}`;
}

// ---- Requests ----

/** @type {Map<string, Connection>} */
const connections = new Map();

function open() {
  const database = new addon.Database(':memory:', {experimental: EXPERIMENTAL});
  database.connectSync();
  database.defaultSafeIntegers(true);
  // Otherwise each table that a query needs on its way is a real file, at ten times the cost.
  ask(database, 'PRAGMA temp_store = MEMORY');
  return database;
}

function greet() {
  const database = open();
  const [sqlite, own] = ['sqlite', 'turso'].map(name => ask(database, `SELECT ${name}_version()`));
  database.close();
  return `ready 1 ${sqlite} Turso ${own}`;
}

/** @param {string} line */
function answer(line) {
  const [request, number, ...words] = line.split(' ');
  const connection = connections.get(number);
  if (request === 'hello') return greet();
  if (request === 'run' && connection) return run(connection, words);
  if (request === 'open') {
    connections.set(number, {database: open(), inTransaction: false});
  } else if (request === 'close' && connection) {
    connection.database.close();
    connections.delete(number);
  } else {
    throw new Error(`unknown request: ${line.slice(0, 80)}`);
  }
  return 'ok';
}

const input = Buffer.alloc(1 << 16);
let pending = '';

// Node frees the addon's objects only between turns of its event loop, so each turn is short.
function serve() {
  for (let reads = 0; reads < 1000; reads++) {
    const size = readSync(REQUESTS, input);
    if (!size) process.exit(0);
    const lines = input.toString('latin1', 0, size).split('\n');
    lines[0] = pending + lines[0];
    pending = String(lines.pop());
    for (const line of lines) {
      const reply = Buffer.from(`${answer(line)}\n`, 'latin1');
      for (let sent = 0; sent < reply.length;) sent += writeSync(REPLIES, reply, sent);
    }
  }
  setImmediate(serve);
}

serve();
