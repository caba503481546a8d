import { noChange } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import type { MarkedText } from '../../shared/templates/marked-text.js';
import { MentionField } from './field.js';

class MentionMarks extends Directive {
  private field?: MentionField;
  private mentions: readonly Mention[] = [];
  private onChange!: (value: MarkedText) => void;

  render(mentions: readonly Mention[] | undefined, onChange: (value: MarkedText) => void): unknown {
    this.mentions = mentions ?? [];
    this.onChange = onChange;
    return noChange;
  }

  override update({ element }: ElementPart, [mentions, onChange]: Parameters<this['render']>): unknown {
    this.render(mentions, onChange);
    if (!this.mentions.length && !this.field) return noChange;
    // The text box inside is drawn after this binding.
    queueMicrotask(() => {
      this.field ??= new MentionField(element.querySelector('textarea')!, (value) => this.onChange(value));
      this.field.show(this.mentions);
    });
    return noChange;
  }
}

/** On an element around a `textBox`: marks the mentions in its text, and reports each edit with them. It needs `mentionStyles`. */
export const mentionMarks = directive(MentionMarks);
