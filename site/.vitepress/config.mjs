import { defineConfig } from 'vitepress';
import { manifest } from '../../scripts/build/entries.mjs';
import { anchorOf, contents } from '../../scripts/generate/contents.mjs';
import { liveExamples, plainFileLinks } from './markdown.mjs';

const isBesideDemo = process.env.NODE_ENV !== 'production';

// VitePress puts the manual's base before each link, so these climb out of it.
const DEMO_LINKS = [
  { text: 'Demo', link: '/../', target: '_self', noIcon: true },
  { text: 'Gallery', link: '/../gallery.html', target: '_self', noIcon: true },
];

const rankGuidesFirst = (address) => (address.includes('/guides/') ? 2 : 1);

export default defineConfig({
  title: 'Ghost UI',
  description: manifest.description,
  srcDir: '../docs',
  cacheDir: `../node_modules/.vite/manual-${process.env.MANUAL_MODE ?? 'build'}`,
  rewrites: (path) => path.replace(/README\.md$/, 'index.md'),
  ignoreDeadLinks: 'localhostLinks',
  // Keeps the sidebar out of each page's HTML.
  metaChunk: true,
  transformHead: ({ siteData }) => [['link', { rel: 'icon', href: `${siteData.base}ghost.svg` }]],
  // A guide is short, and needs the outline's room for its code.
  transformPageData({ relativePath, frontmatter }) {
    frontmatter.aside = /^(reference|backends)\/|^(adapters|architecture|performance)/.test(relativePath);
    if (relativePath.startsWith('reference/types/')) frontmatter.pageClass = 'types';
  },
  vite: { publicDir: '../demo/public' },
  markdown: {
    // The default themes' comments are too faint, and the pages of types are mostly comments.
    theme: { light: 'github-light-high-contrast', dark: 'github-dark-default' },
    anchor: { slugify: anchorOf },
    attrs: { disable: true },
    config: (markdown) => markdown.use(liveExamples).use(plainFileLinks),
  },
  themeConfig: {
    logo: '/ghost.svg',
    nav: [
      { text: 'Tutorial', link: '/tutorial' },
      { text: 'Reference', link: '/reference/api' },
      ...(isBesideDemo ? DEMO_LINKS : []),
    ],
    sidebar: contents().map(({ title, pages }, index) => ({
      text: title,
      collapsed: index > 0,
      items: pages.map(({ title, path }) => ({ text: title, link: `/${path.replace(/(README)?\.md$/, '')}` })),
    })),
    search: {
      provider: 'local',
      options: { detailedView: true, miniSearch: { searchOptions: { boostDocument: rankGuidesFirst } } },
    },
  },
});
