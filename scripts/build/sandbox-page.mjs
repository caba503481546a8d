import { buildSync } from 'esbuild';
import { root } from './entries.mjs';

/** The page that holds an MCP App. Its script is inline, because a page with no origin cannot fetch a module without CORS. */
export function sandboxPage() {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints: ['src/mcp-apps/sandbox/proxy.ts'],
    bundle: true,
    write: false,
  });
  return `<!doctype html>
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>MCP App sandbox</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<body>
<script>
${outputFiles[0].text}</script>
`;
}
