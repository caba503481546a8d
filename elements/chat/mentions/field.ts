import { nothing, render } from 'lit';
import { mentionsIn } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import { renderMarked, type MarkedText } from '../../shared/templates/marked-text.js';
import { insertAtCaret } from '../../shared/templates/text-box.js';
import { afterEdit, MentionHistory, rangeToDelete, remainsOf, widened } from './edits.js';

/** What decides where a line breaks. A page may have changed any of it through the text area's CSS part. */
const TEXT_LAYOUT = [
  'font-family',
  'font-size',
  'font-stretch',
  'font-style',
  'font-weight',
  'line-height',
  'letter-spacing',
  'word-spacing',
  'text-align',
  'text-rendering',
  'tab-size',
  'direction',
  'padding',
  'border-width',
];

/** Edits that end at the caret. A drop or a spelling correction can be anywhere. */
const AT_CARET = /^(insert(Text|LineBreak|FromPaste)|delete(?!ByDrag))/;

/** The deletions of an on-screen keyboard, which no listener can cancel. It deletes from a word by composing a shorter one. */
const MAY_CUT_MENTION = /^(insertCompositionText|delete(?!By))/;

/**
 * Keeps the mentions of a native text area in step with its text, and marks them. The marks are on an invisible copy of
 * the text that lies over the text area, so the browser's own editing, undo and spelling stay as they are.
 */
export class MentionField {
  value: MarkedText = { text: '', mentions: [] };

  private readonly marks = Object.assign(document.createElement('div'), { className: 'marks', inert: true });
  private history = new MentionHistory();
  private drawn?: MarkedText;
  private selectionStart = 0;

  constructor(
    private readonly input: HTMLTextAreaElement,
    private readonly onChange: (value: MarkedText) => void,
  ) {
    this.marks.ariaHidden = 'true';
    // In the capture phase, the mentions are up to date before any listener of the text area hears of the new text.
    input.parentElement!.addEventListener('input', this.handleInput, true);
    input.addEventListener('beforeinput', this.handleBeforeInput);
    input.addEventListener('cut', this.handleCut);
    input.addEventListener('scroll', () => (this.marks.scrollTop = input.scrollTop));
    new ResizeObserver(() => this.align()).observe(input);
  }

  /** Shows the mentions of the text that is in the text area. */
  show(given: readonly Mention[]): void {
    const { value: text } = this.input;
    if (text !== this.value.text || given !== this.value.mentions) {
      // Text that a script has written ends the browser's undo history too.
      if (text !== this.value.text) this.history = new MentionHistory();
      const mentions = mentionsIn(text, given);
      this.value = { text, mentions: mentions.length === given.length ? given : mentions };
      this.history.record(this.value);
    }
    if (this.drawn !== this.value) this.draw();
  }

  /** Writes over the selection in a way that can be undone. A mention is what `text` starts with. */
  insert(text: string, mention?: Omit<Mention, 'start'>): void {
    const start = this.input.selectionStart;
    this.selectionStart = start;
    insertAtCaret(this.input, text);
    const { value } = this.input;
    if (mention)
      this.change({ text: value, mentions: mentionsIn(value, [...this.value.mentions, { ...mention, start }]) });
  }

  private change(value: MarkedText): void {
    this.value = value;
    this.history.record(value);
    this.onChange(value);
  }

  private readonly handleInput = (event: Event): void => {
    const { inputType = '' } = event as InputEvent;
    const { input } = this;
    const remains = MAY_CUT_MENTION.test(inputType) && remainsOf(this.value, input.value, input.selectionEnd);
    if (remains) input.setRangeText('', ...remains, 'end');
    const { value: text, selectionEnd: caret } = input;
    const earlier = inputType.startsWith('history') ? this.history.find(text) : undefined;
    const from = remains ? caret : this.selectionStart;
    const place = remains || AT_CARET.test(inputType) ? { from, caret } : undefined;
    // A script's edit has no `beforeinput` to tell where it starts.
    this.selectionStart = Infinity;
    this.change({ text, mentions: earlier ? mentionsIn(text, earlier) : afterEdit(this.value, text, place) });
  };

  private readonly handleBeforeInput = (event: InputEvent): void => {
    const { input } = this;
    const { inputType, cancelable, isComposing } = event;
    this.selectionStart = input.selectionStart;
    if (!/^delete(?!By)/.test(inputType) || !cancelable || isComposing) return;
    const range = rangeToDelete(this.value, inputType, input.selectionStart, input.selectionEnd);
    if (!range) return;
    event.preventDefault();
    input.setSelectionRange(...range);
    this.insert('');
  };

  private readonly handleCut = (): void => {
    const { selectionStart: start, selectionEnd: end } = this.input;
    if (start < end) this.input.setSelectionRange(...widened(this.value.mentions, start, end));
  };

  private draw(): void {
    const { marks, value } = this;
    this.drawn = value;
    // A last, empty line has a height in a text area, and none here without a character in it.
    render(value.mentions.length ? [renderMarked(value), value.text.endsWith('\n') ? ' ' : ''] : nothing, marks);
    if (!value.mentions.length) return marks.remove();
    if (!marks.parentNode) this.input.after(marks);
    this.align();
  }

  private align(): void {
    const { marks, input } = this;
    if (!marks.isConnected) return;
    const style = getComputedStyle(input);
    const values = TEXT_LAYOUT.map((name) => style.getPropertyValue(name));
    TEXT_LAYOUT.forEach((name, index) => marks.style.setProperty(name, values[index]!));
    marks.scrollTop = input.scrollTop;
  }
}
