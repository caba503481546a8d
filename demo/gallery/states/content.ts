import type { Exhibit } from '../state.js';
import { citedAnswer, guide, picture, table, timetable, tool, sound } from './samples.js';

const prose = `## Two days in Porto

Start **early**, walk *downhill*, and keep the [timetable](https://rail.example) at hand.[^1] Your train is \`AP 131\`.

1. Cross the bridge
   - the upper deck has the view
2. Take the tram to the sea

> Pack a raincoat, even in June.

- [x] Book the train
- [ ] Find a room

[^1]: Sundays have fewer trains.`;

const code = `\`\`\`ts
// The cheapest route that arrives in time.
export function pick(routes: Route[], limit = 180) {
  return routes.filter((route) => route.minutes < limit).sort(by('fare'))[0];
}
\`\`\``;

const math = String.raw`The mean speed is $v = d / t$, so:

$$\bar v = \frac{1}{T} \int_0^T v(t)\,dt \approx \boxed{119}$$`;

const markup = `> [!WARNING]
> The last tram leaves at 20:05.

<details>
<summary>Buying a ticket</summary>

Press <kbd>Enter</kbd> on the machine, then pick <mark>zone 2</mark>.
</details>`;

const drawPercent = ({ code }: { code: string }) =>
  Object.assign(document.createElement('meter'), { max: 100, value: Number(code), ariaLabel: 'Seats taken' });

const markdown: Exhibit = {
  tag: 'ghost-markdown',
  title: 'Markdown',
  summary: 'Streams without flicker or half-open syntax. Highlighting and math load when first needed.',
  states: [
    { name: 'Prose', shows: '[part=footnotes]', properties: { text: prose } },
    { name: 'Code', shows: '.keyword', properties: { text: code } },
    { name: 'Table', shows: '[part=table]', properties: { text: table } },
    { name: 'Math', shows: 'mfrac', properties: { text: math } },
    { name: 'Alerts and markup', shows: '[part=alert]', properties: { text: markup } },
    {
      name: 'Own view of a fence',
      shows: 'meter',
      properties: { text: 'Seats taken:\n\n```percent\n64\n```', renderers: { 'code:percent': drawPercent } },
    },
    {
      name: 'Remote image',
      shows: '[part=image-placeholder]',
      properties: { text: '![Route map](https://maps.example/route.png)' },
    },
    {
      name: 'Streaming',
      shows: 'strong',
      attributes: { streaming: '' },
      properties: { text: 'The quickest way is **the morning tr' },
    },
  ],
};

const calls = ['search_routes', 'get_fares', 'check_seats'].map((name) => tool(name, 'output', { output: 'OK' }));

const parts: Exhibit = {
  tag: 'ghost-message-parts',
  title: 'Message parts',
  summary: 'The body of a message in transcript order, for a layout of your own.',
  states: [
    { name: 'Text with sources', shows: '[part=citation]', properties: { parts: [...citedAnswer, timetable, guide] } },
    {
      name: 'A run of tools',
      shows: '[part=summary]',
      properties: { parts: [...calls, tool('get_weather', 'running')] },
    },
    { name: 'A run of tools, open', shows: 'ghost-tool', properties: { parts: calls }, clicks: ['[part=summary]'] },
    {
      name: 'Data',
      shows: '[part=value]',
      properties: { parts: [{ type: 'data', name: 'fare', data: { amount: 34, currency: 'EUR' } }] },
      clicks: ['[part=summary]'],
    },
    {
      name: 'Error',
      shows: '[part=notice]',
      properties: { parts: [{ type: 'error', message: 'The timetable could not be read.' }] },
    },
  ],
};

const citation: Exhibit = {
  tag: 'ghost-citation',
  title: 'Citation',
  summary: 'An inline mark that opens its source.',
  states: [
    { name: 'Mark', shows: 'button', properties: { source: timetable } },
    {
      name: 'Open',
      shows: ':popover-open',
      properties: { source: timetable },
      clicks: ['[part=citation]'],
      interrupts: true,
    },
    {
      name: 'Source still to come',
      shows: '[role=img]',
      attributes: { number: '2' },
      properties: { citation: { type: 'citation', sourceId: 'guide' } },
    },
  ],
};

const source: Exhibit = {
  tag: 'ghost-source',
  title: 'Source',
  summary: 'A title, its site and a snippet. It fetches no favicon.',
  states: [
    { name: 'Web page', shows: 'a', attributes: { number: '1' }, properties: { source: timetable } },
    {
      name: 'Document',
      shows: '[part=source]',
      properties: { source: { type: 'source', id: 'policy', title: 'Travel policy, section 4' } },
    },
  ],
};

const pdf = { type: 'file', mediaType: 'application/pdf', size: 48_000 };

const file: Exhibit = {
  tag: 'ghost-file',
  title: 'File',
  summary: 'A picture or a player if it may load, and otherwise a card. A remote one waits for a click.',
  states: [
    {
      name: 'Document',
      shows: 'a',
      properties: { file: { ...pdf, name: 'itinerary.pdf', url: 'https://files.example/itinerary.pdf' } },
    },
    {
      name: 'Long name',
      shows: '[part=file]',
      properties: { file: { ...pdf, name: 'lisbon_coimbra_aveiro_porto_itinerary_final_version_2.pdf' } },
    },
    {
      name: 'Picture',
      shows: 'img',
      properties: { file: { type: 'file', mediaType: 'image/svg+xml', name: 'The coast at sunset', url: picture } },
      attributes: { actor: 'user' },
    },
    {
      name: 'Full size',
      shows: 'dialog[open]',
      properties: { file: { type: 'file', mediaType: 'image/svg+xml', name: 'The coast at sunset', url: picture } },
      attributes: { actor: 'user' },
      clicks: ['.picture'],
      interrupts: true,
    },
    {
      name: 'Sound',
      shows: 'audio',
      properties: { file: { type: 'file', mediaType: 'audio/wav', name: 'chime.wav', size: 8044, url: sound } },
      attributes: { actor: 'user' },
    },
    {
      name: 'Remote video',
      shows: 'button',
      properties: {
        file: { type: 'file', mediaType: 'video/mp4', name: 'tram.mp4', url: 'https://films.example/tram.mp4' },
      },
    },
    {
      name: 'Remote picture',
      shows: 'button',
      properties: {
        file: { type: 'file', mediaType: 'image/png', name: 'route.png', url: 'https://maps.example/route.png' },
      },
    },
  ],
};

export const content = [markdown, parts, citation, source, file];
