/** Copies text, and tells whether it worked. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API, and frames may be refused it.
    return copyByCommand(text);
  }
}

function copyByCommand(text: string): boolean {
  let written = false;
  const write = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    written = !!event.clipboardData;
  };
  document.addEventListener('copy', write, true);
  const ran = document.execCommand('copy');
  document.removeEventListener('copy', write, true);
  return ran && written;
}
