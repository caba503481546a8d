import { EDIT } from '../../shared/theme/icons.js';
import { FILE, GLOBE, TOOLS } from '../../shared/theme/part-icons.js';
import type { ToolIconName } from './tool-views.js';

export const TOOL_ICONS: Readonly<Record<ToolIconName, string>> = {
  file: FILE,
  edit: EDIT,
  terminal: 'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM7.5 9.5l3 2.5-3 2.5M13 15h3.5',
  search: 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM16 16l4.5 4.5',
  folder: 'M3 7a2 2 0 0 1 2-2h4l2.5 3H19a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z',
  globe: GLOBE,
  plan: 'M3.5 7l2 2L9 5M3.5 16.5l2 2 3.5-4M13 7h7.5M13 16.5h7.5',
  tool: TOOLS,
};
