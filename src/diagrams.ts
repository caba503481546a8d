// Import this entry once to let `markdown-features="diagrams"` draw Mermaid fences. It needs the `mermaid` package.
import { extras } from '../elements/markdown/extras/lazy.js';

interface Mermaid {
  initialize(config: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
}

// Mermaid measures its drawing in the live page, where an image or a style sheet in it would be requested.
const REQUEST =
  /\bimg["']?\s*:|url\s*\(|image-set|@import|<\s*(?!br\b)[a-z]+\s[^<>]*=|\bproperties\s.*icon|\$sprite|\\[\da-fux]/i;

const CONFIG = {
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  theme: 'neutral',
  htmlLabels: false,
  // A diagram's own directives cannot change these.
  secure: [
    ...['secure', 'securityLevel', 'startOnLoad', 'suppressErrorRendering', 'maxTextSize', 'maxEdges'],
    ...['htmlLabels', 'themeCSS', 'themeVariables', 'fontFamily', 'altFontFamily', 'dompurifyConfig'],
  ],
};

let drawn = 0;

/** An image runs no script and makes no request, whatever the drawing holds. */
function asImage(svg: string): string {
  const width = /viewBox="\S+ \S+ ([\d.]+)/.exec(svg)?.[1];
  const sized = width ? svg.replace(/(<svg[^>]*?) width="100%"/, `$1 width="${width}"`) : svg;
  return `data:image/svg+xml,${encodeURIComponent(sized)}`;
}

extras.diagrams = async (source) => {
  if (REQUEST.test(source)) throw new Error('A diagram may not load anything.');
  // @ts-expect-error An optional peer, which the kit builds without.
  const { default: mermaid } = (await import('mermaid')) as { default: Mermaid };
  mermaid.initialize(CONFIG);
  const image = new Image();
  image.src = asImage((await mermaid.render(`ghost-diagram-${++drawn}`, source)).svg);
  // This rejects if the page's policy refuses the image, and the source then stays.
  await image.decode();
  return image.src;
};
