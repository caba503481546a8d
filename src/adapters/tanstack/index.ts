export { createTanStackConnection } from './connection.js';
export { projectTanStack } from './projection.js';
export {
  createTanStackRuntime,
  type SavedTanStackThread,
  type TanStackOptions,
  type TanStackRuntime,
  type TanStackRuntimeOptions,
} from './runtime.js';
