// OpenRouter sends generated pictures in `images`, and each provider's thoughts in `reasoning_details`.

import type { FilePart } from '../../../../runtime/model/parts.js';

export interface ReasoningDetail {
  readonly type?: string;
  readonly index?: number;
  readonly text?: string;
  readonly summary?: string;
}

export function imagesOf(images: unknown): FilePart[] {
  if (!Array.isArray(images)) return [];
  return images.flatMap((image: { image_url?: { url?: unknown } } | null) => {
    const url = image?.image_url?.url;
    if (typeof url !== 'string') return [];
    return { type: 'file', url, mediaType: /^data:([^;,]+)/.exec(url)?.[1] ?? 'image/*' };
  });
}

export function thoughtsOf(details: readonly ReasoningDetail[]): string {
  return details.map(({ text, summary }) => text ?? summary ?? '').join('');
}

/** Joins the pieces of each streamed thought, because a provider checks its signature against the whole. */
export function addDetail(details: ReasoningDetail[], piece: ReasoningDetail): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' ? 'summary' : undefined;
  if (!field || !last || last.type !== piece.type || last.index !== piece.index) details.push(piece);
  else details[details.length - 1] = { ...last, ...piece, [field]: (last[field] ?? '') + (piece[field] ?? '') };
}
