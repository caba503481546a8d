import type { Upload } from '@ghost-ui/core';

export const upload: Upload = async (file, { signal }) => {
  const response = await fetch(`/files?name=${encodeURIComponent(file.name)}`, { method: 'POST', body: file, signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return { url: (await response.json()).url };
};
