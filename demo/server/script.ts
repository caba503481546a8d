import { readFileSync } from 'node:fs';

export interface Turn {
  text: string;
  files: string[];
  /** What each tool call of this turn has given so far. A reply of several steps picks its next one by their number. */
  results: { type: string; value?: unknown }[];
  isRetry: boolean;
}

export type Step =
  | { type: 'text' | 'reasoning'; text: string; cites?: { after: string; url: string; title: string }[] }
  | { type: 'tool'; name: string; input: object }
  | { type: 'error'; message: string }
  | { type: 'finish'; reason: 'length' | 'content-filter' };

const say = (text: string): Step => ({ type: 'text', text });
const TOUR = readFileSync(new URL('tour.md', import.meta.url), 'utf8');

function deploy({ results: [result] }: Turn): Step[] {
  if (result?.type === 'execution-denied') return [say('Understood. I left production as it is.')];
  if (result) return [say('Version **2.4.1** of `storefront` is deployed to production, and its health checks pass.')];
  return [
    say('The release is built and its tests pass. I need your go-ahead to put it live.'),
    { type: 'tool', name: 'deploy', input: { service: 'storefront', version: '2.4.1', environment: 'production' } },
  ];
}

function weather({ results: [result] }: Turn): Step[] {
  if (result)
    return [say('It is **18 °C** and partly cloudy in Lisbon, with a light wind. A jacket will do for the evening.')];
  return [{ type: 'tool', name: 'get_weather', input: { city: 'Lisbon' } }];
}

function failure({ isRetry }: Turn): Step[] {
  if (isRetry) return [say('That worked. The failure was scripted for the first attempt only.')];
  return [
    say('Let me look into that, starting with'),
    { type: 'error', message: 'The model is overloaded. Try again in a moment.' },
  ];
}

function longReply(): Step[] {
  const section = (number: number) =>
    `## Part ${number} of 30\n\nScroll up whenever you like: the view stays where you leave it, and a round button leads back. ` +
    `You can also select text while it streams, type your next message, or press **Stop**.\n\n` +
    `- Settled blocks are never drawn again\n- Each token costs the same, however long the reply\n`;
  return [say(Array.from({ length: 30 }, (_, index) => section(index + 1)).join('\n'))];
}

function research(): Step[] {
  const html = 'https://html.spec.whatwg.org/multipage';
  return [
    { type: 'reasoning', text: 'The question is about standards, so I should cite the specifications themselves.' },
    {
      type: 'text',
      text:
        'Web components rest on three standards:\n\n1. **Custom elements** let a page define its own tags.\n' +
        '2. **Shadow trees** keep their markup and styles apart from the page.\n3. **Templates** hold markup until it is needed.',
      cites: [
        { after: 'its own tags.', url: `${html}/custom-elements.html`, title: 'HTML Standard: Custom elements' },
        {
          after: 'from the page.',
          url: 'https://dom.spec.whatwg.org/#shadow-trees',
          title: 'DOM Standard: Shadow trees',
        },
        {
          after: 'is needed.',
          url: `${html}/scripting.html#the-template-element`,
          title: 'HTML Standard: The template element',
        },
      ],
    },
  ];
}

function question({ results: [result] }: Turn): Step[] {
  if (result)
    return [say(`Thank you. I will plan around this:\n\n\`\`\`json\n${JSON.stringify(result.value, null, 2)}\n\`\`\``)];
  const options = (...values: string[]) => values.map((value) => ({ value }));
  const fields = [
    {
      name: 'city',
      type: 'choice',
      label: 'Where to?',
      required: true,
      allowOther: true,
      options: options('Lisbon', 'Kyoto'),
    },
    { name: 'start', type: 'date', label: 'First day' },
    { name: 'people', type: 'number', label: 'Travellers', min: 1, max: 8 },
  ];
  return [{ type: 'tool', name: 'ask', input: { prompt: 'A few details will help me plan.', fields } }];
}

function fallback({ files }: Turn): Step[] {
  const received = files.length ? `I received ${files.map((name) => `\`${name}\``).join(', ')}. ` : '';
  const words = TOPICS.map(({ word }) => `**${word}**`).join(', ');
  return [say(`${received}I am a scripted model, so ask me with one of these words: ${words}. They are all I know.`)];
}

/** The first topic whose word begins a word of the user's message gives the reply. */
const TOPICS: { word: string; reply: (turn: Turn) => Step[] }[] = [
  { word: 'deploy', reply: deploy },
  { word: 'Markdown', reply: () => [say(TOUR)] },
  { word: 'weather', reply: weather },
  { word: 'fail', reply: failure },
  { word: 'long', reply: longReply },
  { word: 'source', reply: research },
  { word: 'trip', reply: question },
  { word: 'limit', reply: () => [say('This reply runs into the limit on its'), { type: 'finish', reason: 'length' }] },
  { word: 'filter', reply: () => [{ type: 'finish', reason: 'content-filter' }] },
  { word: 'silence', reply: () => [] },
];

const topicOf = (text: string) => TOPICS.find(({ word }) => new RegExp(`\\b${word}`, 'i').test(text));

/** What the scripted model does next. A message that got no reply arrives joined to the next one, so later paragraphs win. */
export function script(turn: Turn): Step[] {
  return (turn.text.split('\n\n').map(topicOf).findLast(Boolean)?.reply ?? fallback)(turn);
}
