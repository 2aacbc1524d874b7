// What the driver uses of Turso's addon and of Node, for the type checker.

declare namespace Turso {
  type Value = null | bigint | number | string | Buffer;

  interface Statement {
    raw(isRaw: boolean): void;
    // From 0.6.
    setQueryTimeout(options: {queryTimeout: number}): void;
    parameterCount(): number;
    bindAt(number: number, value: Value): void;
    // From 0.8, a time to sleep follows the code.
    stepSync(): number | [number, number];
    row(): Value[];
    columns(): object[];
    finalize(): void;
  }

  interface Database {
    connectSync(): void;
    defaultSafeIntegers(areBigInts: boolean): void;
    prepare(sql: string): Statement;
    ioLoopSync(): void;
    // From 0.7.
    inTransaction?(): boolean;
    changes(): number;
    totalChanges(): number;
    lastInsertRowid(): number;
    close(): void;
  }

  interface Addon {
    Database: new (path: string, options: {experimental: string[]}) => Database;
    Statement: {prototype: object};
  }
}

interface Buffer extends Uint8Array {
  toString(encoding?: 'hex' | 'latin1', start?: number, end?: number): string;
  equals(other: Buffer): boolean;
  readDoubleBE(): number;
  writeDoubleBE(value: number): void;
}

declare const Buffer: {
  alloc(size: number): Buffer;
  from(text: string, encoding?: 'hex' | 'latin1'): Buffer;
  byteLength(value: string | Buffer): number;
};

declare const process: {
  argv: string[];
  cpuUsage(): {user: number; system: number};
  dlopen(module: {exports: object}, path: string): void;
  exit(status: number): never;
};

interface ErrorConstructor {
  stackTraceLimit: number;
}

declare const __dirname: string;
declare function setImmediate(callback: () => void): void;
declare function setInterval(callback: () => void, milliseconds: number): void;

declare module 'fs' {
  function readSync(descriptor: number, buffer: Buffer): number;
  function writeSync(descriptor: number, buffer: Buffer, offset?: number): number;
}

declare module 'worker_threads' {
  const workerData: {deadline: Int32Array; reply: string; replies: number};
  class Worker {
    constructor(path: string, options: {workerData: typeof workerData});
    unref(): void;
  }
}
