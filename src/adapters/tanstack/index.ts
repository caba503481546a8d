export { tanStackAdapter, type TanStackAdapterOptions, type TanStackBinding } from './adapter.js';
export { createTanStackConnection } from './connection.js';
export { projectTanStack } from './projection.js';
export { createTanStackRuntime } from './runtime.js';
export type { SavedTanStackThread, TanStackOptions, TanStackRuntime, TanStackRuntimeOptions } from './types.js';
