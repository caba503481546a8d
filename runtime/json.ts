/** The value of a JSON text, or `fallback` if it is not one. */
export function parseJson(text: string, fallback?: unknown): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return fallback;
  }
}

export function isJson(text: string): boolean {
  return parseJson(text) !== undefined;
}

/** A deep copy with only what JSON can hold. It has no dates, no functions and none of a framework's proxies. */
export function copyAsJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value) ?? 'null') as Value;
}
