/** How long the browser has to start reading a download. */
const DOWNLOAD_MS = 60_000;
const LONGEST_NAME = 60;

/** A name with no folder, no hidden characters, no extension, and none of the device names of Windows. */
export function fileNameFrom(title: string, fallback: string): string {
  const words = title.replace(/[\p{C}\s\\/:*?"<>|.]+/gu, ' ').trim();
  const name = [...words].slice(0, LONGEST_NAME).join('').trim() || fallback;
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name) ? `${name}_` : name;
}

/** Saves a text as a file. A `blob:` address has the page's origin, so `type` must be one that no browser opens as a page. */
export function downloadText(text: string, fileName: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
