import { gzipSync } from 'node:zlib';

export const weigh = (code) => gzipSync(code, { level: 9 }).length;

export const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`.padStart(8);

/** Prints a size beside its budget, and fails the process if it is over. */
export function report(name, size, limit) {
  console.log(`${size < limit ? 'ok  ' : 'OVER'} ${kB(size)} of ${kB(limit)}  ${name}`);
  if (size >= limit) process.exitCode = 1;
}
