import { createId } from '../../../runtime/id.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { citedParts, type Citations } from '../shared/citations.js';
import { createThoughtSplitter, type ThoughtsAndText } from '../shared/think-tags.js';

/** Writes one text and the thoughts that led to it, as parts that each replace their earlier selves. */
export function createTextWriter() {
  let id = createId();
  const thoughtsId = `${id}-thoughts`;
  const splitter = createThoughtSplitter();
  let thoughts = '';
  let text = '';
  let isThinking = false;
  /** Another part stands after the text, so the text's later pieces would land behind that. */
  let isFollowed = false;

  function* stopThinking(): Generator<ChatPart> {
    if (isThinking) yield { type: 'reasoning', id: thoughtsId, text: thoughts };
    isThinking = false;
  }

  /** A part cannot be removed, so it is emptied. The answer gets a new one, which stands after the thoughts. */
  function* takeBackText(): Generator<ChatPart> {
    yield { type: 'text', id, text: (text = '') };
    id = createId();
    isFollowed = false;
  }

  function* write(more: ThoughtsAndText): Generator<ChatPart> {
    if (more.takesBackText && text) yield* takeBackText();
    if (more.thoughts) {
      isThinking = true;
      yield { type: 'reasoning', id: thoughtsId, text: (thoughts += more.thoughts), streaming: true };
    }
    if (!more.text) return;
    yield* stopThinking();
    yield { type: 'text', id, text: (text += more.text) };
  }

  return {
    think: (delta: string) => write({ thoughts: delta, text: '' }),
    say: (delta: string) => write(splitter.push(delta)),
    /** Call this before another kind of part is written. */
    *interrupt(): Generator<ChatPart> {
      isFollowed ||= !!text;
      yield* stopThinking();
    },
    /** Citations are placed last, because their positions refer to the whole text. */
    *end(cite?: (text: string) => Citations): Generator<ChatPart | ChatPart[]> {
      yield* write(splitter.end());
      yield* stopThinking();
      const { sources = [], marks = [] } = cite?.(text) ?? {};
      const [first, ...rest] = text && marks.length && !isFollowed ? citedParts(text, marks) : [];
      // The first piece replaces the whole text, so a Stop or a save must not come between it and the others.
      const parts = [...(first ? [{ ...first, id }] : []), ...rest, ...sources];
      if (parts.length) yield parts;
    },
  };
}

export type TextWriter = ReturnType<typeof createTextWriter>;
