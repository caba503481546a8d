/** Calls the scripted model, which lives in the test's process. */
export async function post(path: string, body: unknown, signal?: AbortSignal) {
  const response = await fetch(process.env.MODEL_URL + path, { method: 'POST', body: JSON.stringify(body), signal });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
