export function svelteState<Value>(initial: Value): Value {
  const state = $state(initial);
  return state;
}
