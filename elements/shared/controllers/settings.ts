import { createContext } from '@lit/context';
import { reuse } from '../../../runtime/equal.js';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ArtifactCards } from '../../parts/message-parts/artifact.js';
import type { PartRenderers } from '../../parts/message-parts/renderer.js';
import type { ToolViews } from '../../parts/tool/tool-views.js';
import type { GhostElement } from '../base/ghost-element.js';
import type { ImagePolicy } from '../base/url.js';
import { InheritedValue } from './context-value.js';

/** The page's choices of how messages are drawn. A property of the same name on any element sets one for all that it draws. */
export interface Settings {
  readonly renderers?: PartRenderers;
  readonly toolViews?: ToolViews;
  readonly artifactCards?: ArtifactCards;
  readonly capabilities?: Partial<ChatCapabilities>;
  readonly feedback?: boolean;
  readonly markdownFeatures?: string;
  readonly allowImage?: ImagePolicy;
}

type SettingName = keyof Settings;

/** The settings of an element that holds only Markdown or a picture, which a change of the others need not update. */
export const CONTENT_SETTINGS: readonly SettingName[] = ['markdownFeatures', 'allowImage'];
const ALL_SETTINGS: readonly SettingName[] = [
  'renderers',
  'toolViews',
  'artifactCards',
  'capabilities',
  'feedback',
  ...CONTENT_SETTINGS,
];

const settingsContext = createContext<Settings>(Symbol.for('ghost-ui.settings'));

/** An element's settings: its own properties, and for the rest those of the element that drew it. */
export class SettingsController extends InheritedValue<Settings> {
  constructor(host: GhostElement & Settings, names = ALL_SETTINGS) {
    super(host, settingsContext, (outer, previous) => {
      const settings: Record<string, unknown> = {};
      for (const name of names) settings[name] = host[name] ?? outer?.[name];
      return reuse(previous, settings);
    });
  }
}
