/** The bytes of a `data:` URL. Any other address has none. */
export function base64In(url: string): string | undefined {
  return /^data:[^,]*;base64,/.test(url) ? url.slice(url.indexOf(',') + 1) : undefined;
}

export function mediaKindOf(mediaType: string): 'image' | 'audio' | 'video' | undefined {
  return (['image', 'audio', 'video'] as const).find((kind) => mediaType.startsWith(`${kind}/`));
}
