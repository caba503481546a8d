import { ALERT, CIRCLE } from '../../shared/theme/icons.js';
import { h, type ViewNode } from '../dom/node.js';
import type { AlertKind } from '../parse/blocks.js';
import type { DrawContext } from './context.js';

const ALERTS = {
  note: { title: 'alertNote', icon: `${CIRCLE}M12 11v5.5M12 7.5v.1` },
  tip: { title: 'alertTip', icon: 'M9 17v-2.8a6 6 0 1 1 6 0V17zM10 21h4' },
  important: { title: 'alertImportant', icon: ALERT },
  warning: { title: 'alertWarning', icon: 'M12 3.5l9.5 16.5h-19zM12 10v4M12 17v.1' },
  caution: { title: 'alertCaution', icon: 'M8 3h8l5 5v8l-5 5H8l-5-5V8zM12 7.5v5.5M12 16.4v.1' },
} as const;

function drawTitle(kind: AlertKind, context: DrawContext): ViewNode {
  const { title, icon } = ALERTS[kind];
  const picture = h('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, [h('path', { d: icon })]);
  // With a direction of its own, the title leaves the alert's direction to the text.
  return h('p', { class: 'alert-title' }, [picture, h('span', { dir: 'auto' }, [context.text(title)])]);
}

export function drawAlert(kind: AlertKind, content: ViewNode[], context: DrawContext): ViewNode {
  const attributes = { part: 'alert', class: `alert ${kind}`, role: 'note', dir: 'auto' };
  return h('div', attributes, [drawTitle(kind, context), ...content]);
}
