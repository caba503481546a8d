import { errorOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { UploadContext } from './settings.js';

/** A relative address is on the server that gave it. It stays relative where the page would resolve it in the same way. */
function addressInPage(url: string, responseUrl: string): string {
  const { href } = new URL(url, responseUrl);
  return href === URL.parse(url, document.baseURI)?.href ? url : href;
}

function resultOf({ status, response, responseURL }: XMLHttpRequest): { url: string } {
  if (!status) throw errorOf({ code: 'network', message: 'The address in upload could not be reached.' });
  if (status >= 300) throw errorOf({ code: `http-${status}`, message: `The upload was answered with HTTP ${status}.` });
  const url = isRecord(response) && typeof response.url === 'string' && response.url;
  if (url && URL.canParse(url, responseURL)) return { url: addressInPage(url, responseURL) };
  throw errorOf({ code: 'not-an-api', message: 'The address in upload must answer with { "url": … }.' });
}

/** The upload for an address: a form with the field `file`. It uses `XMLHttpRequest`, since `fetch` reports no progress. */
export async function postFile(address: string, file: File, { signal, onProgress }: UploadContext, headers?: Headers) {
  signal.throwIfAborted();
  const form = new FormData();
  form.append('file', file);
  const request = new XMLHttpRequest();
  request.responseType = 'json';
  request.upload.addEventListener('progress', ({ loaded, total }) => onProgress(loaded / total));
  signal.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.addEventListener('loadend', resolve);
    request.open('POST', address);
    // The browser writes the content type, since that names the form's boundary.
    headers?.forEach((value, name) => name !== 'content-type' && request.setRequestHeader(name, value));
    request.send(form);
  });
  return resultOf(request);
}
