import { css, html, nothing, type TemplateResult } from 'lit';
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
}

export function notice({ text, title, icon: path, alert, actions }: NoticeOptions): TemplateResult {
  return html`
    <div part="notice" class="notice ${path ? '' : 'fault'}">
      ${icon(path ?? ALERT)}
      <div class="notice-text" role=${alert ? 'alert' : nothing}>
        ${title ? html`<b>${title}</b>` : nothing}
        <bdi>${text}</bdi>
      </div>
      ${actions}
    </div>
  `;
}

/** The notice of a failure that has just happened, if there is one. */
export function failureNotice(failure: string | undefined, actions?: unknown): TemplateResult | typeof nothing {
  return failure ? notice({ text: failure, alert: true, actions }) : nothing;
}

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
  .notice .button {
    margin-block: 4px;
    margin-inline-start: auto;
  }
  .notice .quiet {
    margin-block: 0;
    margin-inline-end: -8px;
  }
`;
