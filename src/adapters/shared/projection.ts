import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { projectOnce, type ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { UnknownPart } from '../../../runtime/model/parts.js';

export interface ProjectedState<Native> {
  readonly messages: readonly Native[];
  /** A run is under way. */
  readonly running?: boolean;
}

/** Turns a backend's records into Ghost's messages, and keeps no state between calls. */
export type Projection<Native> = (
  state: ProjectedState<Native>,
  options?: ProjectionOptions<Native>,
) => readonly ChatMessage[];

export function pureProjection<Native>(definition: ProjectorDefinition<Native>): Projection<Native> {
  return ({ messages, running }, options) => projectOnce(definition, { messages, running }, options);
}

/** Translates each part. One that cannot be read is kept as unknown, so that the rest of its message still shows. */
export function draftParts<Part, Draft extends { readonly type: string }>(
  parts: readonly Part[],
  translate: (part: Part, index: number) => Draft | readonly Draft[],
): (Draft | UnknownPart)[] {
  if (!Array.isArray(parts)) throw new Error('it has no parts.');
  return (parts as readonly Part[]).flatMap((part, index): Draft | UnknownPart | readonly Draft[] => {
    try {
      return translate(part, index);
    } catch {
      return { type: 'unknown', raw: part };
    }
  });
}
