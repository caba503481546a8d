import { isRecord } from '../../../../runtime/equal.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import { partsOf } from '../../../../runtime/transcript.js';
import { faultOf } from '../../../parts/check-part.js';
import type { Artifact } from '../../../parts/message-parts/artifact.js';
import { keyNameOf, nextKey } from '../../../parts/message-parts/keys.js';
import type { PartContext } from '../../../parts/message-parts/renderer.js';
import { sharedLength } from '../../../parts/run/shared-length.js';
import { ruleFor, type ArtifactRule, type ArtifactRules } from '../rules.js';
import { FenceFinder, type Fence } from './fences.js';
import { complete, readFence, readPart, type CompleteArtifact } from './read.js';

/** `proposed` is the content of a call that waits for approval, and `incomplete` was cut off. */
export type VersionState = 'streaming' | 'proposed' | 'incomplete' | 'complete';

/** One version of an artifact, with its place in the thread. */
export interface Version {
  /** Names the place, and so stays the same while the content and the title stream in. */
  readonly key: string;
  /** The same for all versions of an artifact. */
  readonly id: string;
  readonly artifact: CompleteArtifact;
  readonly state: VersionState;
  readonly message: ChatMessage;
  readonly index: number;
  readonly part: ChatPart;
  readonly fence?: Fence;
}

const wasCutOff = ({ status, ending }: ChatMessage) => status === 'stopped' || status === 'error' || !!ending;
/** Sources and citations can arrive while the text before them goes on. */
const isContent = (part: ChatPart) => part?.type !== 'source' && part?.type !== 'citation' && part?.type !== 'unknown';

/** A call that failed or was denied made nothing, and so has no state. */
function stateOf({ part, message, index, parts }: PartContext): VersionState | undefined {
  if (part.type === 'tool') {
    if (part.state === 'error' || part.approval?.state === 'denied') return undefined;
    // A call that is cut off in the middle of its input is left as `input`.
    const hasNoResult = part.state === 'input' || part.state === 'input-streaming';
    if (part.state === 'cancelled' || (hasNoResult && wasCutOff(message))) return 'incomplete';
    return part.state === 'input-streaming' ? 'streaming' : part.state === 'approval' ? 'proposed' : 'complete';
  }
  if (part.type === 'file' || index < parts.findLastIndex(isContent)) return 'complete';
  return message.status === 'streaming' ? 'streaming' : wasCutOff(message) ? 'incomplete' : 'complete';
}

/** The artifacts in the replies of one thread. An update reads only what has changed. */
export class ArtifactList {
  /** In transcript order. */
  readonly versions: Version[] = [];
  private messages: readonly ChatMessage[] = [];
  /** For each message, how many versions come before it. */
  private readonly starts: number[] = [];
  private readonly artifactOf = new WeakMap<ChatPart, CompleteArtifact | undefined>();
  private readonly fencesOf = new WeakMap<ChatPart, Fence[]>();
  /** The finders of the texts that still stream, by key. */
  private readonly finders = new Map<string, FenceFinder>();

  constructor(
    private readonly rules: () => ArtifactRules,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Returns the versions that are at a place where there was none. */
  update(messages: readonly ChatMessage[]): Version[] {
    if (messages === this.messages) return [];
    const { versions, starts } = this;
    const same = sharedLength(this.messages, messages);
    const kept = starts[same] ?? versions.length;
    const oldKeys = new Set(versions.splice(kept).map(({ key }) => key));
    starts.length = same;
    for (const message of messages.slice(same)) {
      starts.push(versions.length);
      if (message?.actor === 'assistant') this.addMessage(message);
    }
    this.messages = messages;
    return versions.slice(kept).filter(({ key }) => !oldKeys.has(key));
  }

  /** All versions of the artifact that has this one, oldest first. */
  versionsOf({ id }: Pick<Version, 'id'>): Version[] {
    return this.versions.filter((version) => version.id === id);
  }

  private addMessage(message: ChatMessage): void {
    const rules = this.rules();
    const hasFenceRules = Object.keys(rules).some((name) => name.startsWith('code:'));
    const parts = partsOf(message);
    const counts = new Map<string, number>();
    for (const [index, part] of parts.entries()) {
      if (!isRecord(part)) continue;
      const rule = ruleFor(rules, part);
      if (!(rule || (hasFenceRules && part.type === 'text')) || faultOf(part)) continue;
      const key = `${message.id}\n${nextKey(counts, keyNameOf(part))}`;
      const context = { message, parts, index, part };
      const isArtifact = rule && this.addPart(key, rule, context);
      if (!isArtifact && hasFenceRules && part.type === 'text') this.addFences(key, part.text, context);
    }
  }

  private addPart(key: string, rule: ArtifactRule<PartContext>, context: PartContext): boolean {
    const { message, index, part } = context;
    const state = stateOf(context);
    if (!state) return false;
    if (!this.artifactOf.has(part)) {
      const artifact = this.apply(rule, context, () => readPart(part));
      this.artifactOf.set(part, artifact);
    }
    const artifact = this.artifactOf.get(part);
    if (artifact) this.versions.push({ key, id: artifact.id || key, artifact, state, message, index, part });
    return !!artifact;
  }

  private addFences(textKey: string, text: string, context: PartContext): void {
    const { message, index, part } = context;
    const textState = stateOf(context);
    const isStreaming = textState === 'streaming';
    const finder = this.finders.get(textKey) ?? new FenceFinder();
    const fences = this.fencesOf.get(part) ?? finder.find(text, isStreaming);
    if (isStreaming) this.finders.set(textKey, finder);
    else {
      this.finders.delete(textKey);
      this.fencesOf.set(part, fences);
    }
    for (const [number, fence] of fences.entries()) {
      const rule = this.rules()[`code:${fence.language}`];
      const artifact = rule && this.apply(rule, fence, readFence);
      if (!artifact) continue;
      const key = `${textKey}:${number}`;
      const isCut = textState === 'incomplete' && !fence.isClosed;
      const state = fence.streaming ? 'streaming' : isCut ? 'incomplete' : 'complete';
      this.versions.push({ key, id: artifact.id || key, artifact, state, message, index, part, fence });
    }
  }

  /** A rule that throws picks nothing, so its part stays in the transcript. */
  private apply<Context>(
    rule: ArtifactRule<Context>,
    context: Context,
    readByDefault: (context: Context) => Artifact | undefined,
  ): CompleteArtifact | undefined {
    try {
      const artifact = typeof rule === 'function' ? rule(context) : readByDefault(context);
      return isRecord(artifact) ? complete(artifact) : undefined;
    } catch (error) {
      this.onError(error);
      return undefined;
    }
  }
}
