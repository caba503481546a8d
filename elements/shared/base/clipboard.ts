/** Copies text, with its HTML form if it has one, and tells whether it worked. */
export async function copyText(text: string, html?: string): Promise<boolean> {
  const forms = { 'text/plain': text, ...(html && { 'text/html': html }) };
  try {
    await (html ? navigator.clipboard.write([new ClipboardItem(forms)]) : navigator.clipboard.writeText(text));
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API, and frames may be refused it.
    return copyByCommand(forms);
  }
}

function copyByCommand(forms: Record<string, string>): boolean {
  let written = false;
  const write = (event: ClipboardEvent) => {
    event.preventDefault();
    for (const type in forms) event.clipboardData?.setData(type, forms[type]!);
    written = !!event.clipboardData;
  };
  document.addEventListener('copy', write, true);
  const ran = document.execCommand('copy');
  document.removeEventListener('copy', write, true);
  return ran && written;
}
