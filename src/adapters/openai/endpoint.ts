/** Providers document a base address that ends in a version, such as `/v1`, or in a version and `/openai`. */
const BASE = /^([^?#]*(?<!\/)\/v\d+(?:alpha\d*|beta\d*)?(?:\/openai)?)\/?(?=[?#]|$)/;

/** Adds the API's path to a base address. Any other address is the endpoint itself. */
export function endpointOf(url: string, path: string): string {
  return url.replace(BASE, `$1/${path}`);
}
