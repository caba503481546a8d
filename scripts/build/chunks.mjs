// What keeps a plain page's downloads small, and their chains short.
import { posix } from 'node:path';

const OWN_COPY = '?ai-sdk';

/**
 * Gives the AI SDK a copy of Zod to itself, which holds only the few schemas that it uses.
 * A shared copy is one more request, and has all that any other SDK uses too.
 */
export const zodOfAiSdk = {
  name: 'zod-of-ai-sdk',
  async resolveId(source, importer = '') {
    const isInCopy = importer.endsWith(OWN_COPY);
    const isFromSdk = /^zod\b/.test(source) && /[\\/]node_modules[\\/](ai|@ai-sdk)[\\/]/.test(importer);
    if (!isInCopy && !isFromSdk) return null;
    const resolved = await this.resolve(source, importer.replace(OWN_COPY, ''));
    return { id: resolved.id + OWN_COPY, moduleSideEffects: false };
  },
  load: {
    filter: { id: /\?ai-sdk$/ },
    handler(id) {
      return this.fs.readFile(id.replace(OWN_COPY, ''), { encoding: 'utf8' });
    },
  },
};

/**
 * Names in each chunk all the chunks that it needs, so that a browser asks for them together and not one level at a time.
 * The added imports come last, and so change no order of evaluation.
 */
export function withAllImports(chunks) {
  const byName = new Map(chunks.map((chunk) => [chunk.fileName, chunk]));
  return chunks.map(({ fileName, imports, moduleIds, code }) => {
    const needed = new Set(imports);
    for (const name of needed) byName.get(name).imports.forEach((deeper) => needed.add(deeper));
    const added = [...needed].filter((name) => !imports.includes(name) && !byName.get(name).isEntry);
    const statements = added.map((name) => `\nimport"./${posix.basename(name)}";`);
    return { fileName, moduleIds, code: code + statements.join('') };
  });
}
