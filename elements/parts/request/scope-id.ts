const ids = new WeakMap<object, symbol>();

/**
 * Stands for the scope that a command belongs to, since the runtime makes new commands for each scope.
 * A view state outlives its thread, and if it held the command itself, it would keep that thread's runtime in memory.
 */
export function scopeIdOf(command: object | undefined): symbol | undefined {
  if (command && !ids.has(command)) ids.set(command, Symbol());
  return command && ids.get(command);
}
