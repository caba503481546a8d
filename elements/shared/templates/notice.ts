import { css, html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { Directive, directive, type ChildPart } from 'lit/directive.js';
import { explain, lazySentences, type Failure } from '../failures/failure.js';
import type { Localizer } from '../i18n/localizer.js';
import { ALERT, icon } from '../theme/icons.js';
import { background, border, danger, muted, radius, surface } from '../theme/tokens.js';

export interface NoticeOptions {
  readonly text: string;
  readonly title?: string;
  /** A notice with an icon of its own is drawn as information, not as a fault. */
  readonly icon?: string;
  /** Announces the notice when it appears. Leave this out for anything that can be old history. */
  readonly alert?: boolean;
  readonly actions?: unknown;
  /** Drawn under the text, and not announced with it. */
  readonly details?: unknown;
}

export function notice({ text, title, icon: path, alert, actions, details }: NoticeOptions): TemplateResult {
  return html`
    <div part="notice" class="notice ${path ? '' : 'fault'}">
      ${icon(path ?? ALERT)}
      <div class="notice-text" role=${alert ? 'alert' : nothing}>
        ${title ? html`<b>${title}</b>` : nothing}
        <bdi>${text}</bdi>
      </div>
      ${actions} ${details}
    </div>
  `;
}

/** The element that draws a failure. */
export type NoticeHost = ReactiveControllerHost & { readonly localizer: Localizer };

/** A failure in the reader's words, with the developer's detail folded under it. */
export function explainedNotice(host: NoticeHost, failure: Failure, options: Omit<NoticeOptions, 'text'>) {
  if (!lazySentences.value && !lazySentences.failed) void lazySentences.load().then(() => host.requestUpdate());
  const { text, detail } = explain(failure, host.localizer);
  const details = html`
    <details>
      <summary>${host.localizer.text('details')}</summary>
      <bdi>${detail}</bdi>
    </details>
  `;
  return notice({ ...options, text, alert: true, details: detail ? details : nothing });
}

/** A directive, so that it can find the element that draws it. No command fails on a server, which calls only `render`. */
class FailureNotice extends Directive {
  render(failure: Failure | string | undefined, actions?: unknown): unknown {
    return failure && typeof failure === 'string' ? notice({ text: failure, alert: true, actions }) : nothing;
  }

  override update(part: ChildPart, [failure, actions]: Parameters<this['render']>): unknown {
    if (typeof failure !== 'object') return this.render(failure, actions);
    return explainedNotice(part.options!.host as NoticeHost, failure, { actions });
  }
}

/** The notice of a failure that has just happened, if there is one. A string is already in the reader's words. */
export const failureNotice = directive(FailureNotice);

export const noticeStyles = css`
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 10px;
    padding: 4px 14px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${surface};
    line-height: 1.45;
  }
  .notice > .icon {
    color: ${muted};
  }
  .notice.fault {
    border-color: color-mix(in srgb, ${danger} 28%, ${background});
    background: color-mix(in srgb, ${danger} 6%, ${background});
  }
  .notice.fault > .icon {
    color: ${danger};
  }
  .notice-text {
    flex: 1 1 10em;
    padding-block: 6px;
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  .notice-text bdi {
    white-space: pre-line;
  }
  .notice-text b {
    display: block;
    font-weight: 600;
  }
  .notice details {
    flex: 1 0 100%;
    min-width: 0;
    max-width: 100%;
    margin-block: -4px 2px;
    padding-inline-start: calc(1.385em + 10px);
    color: ${muted};
    font-size: 0.8125em;
    overflow-wrap: anywhere;
  }
  .notice summary {
    width: fit-content;
    padding-block: 3px;
    cursor: pointer;
  }
  .notice .button {
    margin-block: 4px;
    margin-inline-start: auto;
  }
  .notice .quiet {
    margin-block: 0;
  }
  .notice:has(> .quiet) {
    padding-inline-end: 6px;
  }
`;
