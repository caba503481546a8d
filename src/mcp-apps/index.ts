import { isRecord } from '../../runtime/equal.js';
import { refuse } from '../../runtime/error.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import type { CustomView, PartContext, PartRenderer } from '../../elements/parts/message-parts/renderer.js';
import { define } from '../../elements/shared/base/define.js';
import { GhostMcpApp } from './app.js';
import type { McpAppsOptions } from './options.js';

export type { McpAppRequest, McpAppsClient, McpAppsOptions, McpAppVerdict } from './options.js';

declare global {
  interface HTMLElementTagNameMap {
    'ghost-mcp-app': GhostMcpApp;
  }
}

function resourceInMetadata({ metadata }: ToolPart): string | undefined {
  const uri = isRecord(metadata?.app) && metadata.app.resourceUri;
  return typeof uri === 'string' ? uri : undefined;
}

/** An approval that is open, on its way or denied belongs to the approval card, and no app may stand in its place. */
function isClearedToRun({ approval }: ToolPart): boolean {
  return !approval || (approval.state === 'approved' && !approval.unconfirmed);
}

const appIn = (container: HTMLElement) => container.firstElementChild as GhostMcpApp;

/** A renderer of tool calls, as in `renderers = { tool: mcpApps(options) }`. A call with no app keeps its default view. */
export function mcpApps(options: McpAppsOptions): PartRenderer<ToolPart> {
  if (!options?.sandboxUrl || !options.client) refuse('invalid', 'Give mcpApps a sandboxUrl and a client.');
  define('ghost-mcp-app', GhostMcpApp);

  return ({ part: call }): CustomView<PartContext<ToolPart>> | undefined => {
    const uri = (options.resourceOf ?? resourceInMetadata)(call);
    if (!uri?.startsWith('ui://') || !isClearedToRun(call)) return undefined;
    return {
      key: `${call.toolCallId} ${uri}`,
      mount(container, { part, message }) {
        // A call that is first drawn after its reply has ended is history, and its app waits for a click.
        const startsByItself = message.status === 'streaming';
        container.append(Object.assign(new GhostMcpApp(), { options, uri, call: part, startsByItself }));
      },
      update: (container, { part }) => void (appIn(container).call = part),
      dispose: (container) => appIn(container).stop(),
    };
  };
}
