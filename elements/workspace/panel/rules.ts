import type { ChatPart, DataPart, FilePart, ToolPart } from '../../../runtime/model/parts.js';
import type { Artifact } from '../../parts/message-parts/artifact.js';
import type { Callback } from '../../parts/message-parts/message-types.js';
import type { CodeContext, PartContext } from '../../parts/message-parts/renderer.js';

/** `true` reads the usual fields. A function gives the artifact, or `undefined` for none, and must depend only on what it is given. */
export type ArtifactRule<Context> = boolean | Callback<Context, Artifact | undefined>;

/** Which parts of replies are artifacts. `tool:NAME` and `data:NAME` come before `tool` and `data`. */
export interface ArtifactRules {
  readonly [name: `tool:${string}`]: ArtifactRule<PartContext<ToolPart>> | undefined;
  readonly [name: `data:${string}`]: ArtifactRule<PartContext<DataPart>> | undefined;
  readonly [language: `code:${string}`]: ArtifactRule<CodeContext> | undefined;
  readonly tool?: ArtifactRule<PartContext<ToolPart>>;
  readonly data?: ArtifactRule<PartContext<DataPart>>;
  readonly file?: ArtifactRule<PartContext<FilePart>>;
  /** For the parts that the backend marks as artifacts, as A2A does. The default is `true`. */
  readonly marked?: ArtifactRule<PartContext>;
}

/** A chat's `artifacts` as rules. Its attribute lists the names that are `true`. */
export function rulesFrom(given: ArtifactRules | string | undefined): ArtifactRules {
  if (typeof given !== 'string') return given ?? {};
  return Object.fromEntries((given.match(/[^\s,]+/g) ?? []).map((name) => [name, true]));
}

export function ruleFor(rules: ArtifactRules, part: ChatPart): ArtifactRule<PartContext> | undefined {
  const marked = 'artifact' in part && !!part.artifact && (rules.marked ?? true);
  switch (part.type) {
    case 'tool':
      return rules[`tool:${part.toolName}`] ?? rules.tool;
    case 'data':
      return rules[`data:${part.name}`] ?? rules.data ?? marked;
    case 'file':
      return rules.file ?? marked;
    default:
      return part.type === 'text' && marked;
  }
}
