import type { Artifact } from '@a2a-js/sdk';
import type { TextPart } from '../../../runtime/model/parts.js';

/** Frameworks send an ordinary answer as an artifact too, with no name or one such as `agent_response`. */
const NAME_OF_AN_ANSWER = /^$|(?:^|[\s_-])(?:answer|output|reply|response|result)$/i;

/** The fields that mark one part of an artifact for the panel. A later artifact of the same name is a new version of it. */
export function markOf({ name = '', parts }: Artifact, index: number): Pick<TextPart, 'artifact' | 'mediaType'> {
  const { content, filename, mediaType } = parts[index]!;
  const artifact = filename || (name && index ? `${name} (${index + 1})` : name) || true;
  if (content?.$case !== 'text') return content ? { artifact } : {};
  const isProse = /^$|^text\/(?:plain|markdown)\b/i.test(mediaType ?? '');
  if (isProse && !filename && NAME_OF_AN_ANSWER.test(name)) return {};
  return isProse ? { artifact } : { artifact, mediaType };
}
