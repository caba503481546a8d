import { readFileSync } from 'node:fs';
import { call, nextOf, say, type Step, type Turn } from './steps.ts';

const TOUR = readFileSync(new URL('tour.md', import.meta.url), 'utf8');

export const markdown = (): Step[] => [say(TOUR)];

export function deploy({ results: [result] }: Turn): Step[] {
  if (result?.type === 'execution-denied') return [say('Understood. I left production as it is.')];
  if (result) return [say('Version **2.4.1** of `storefront` is deployed to production, and its health checks pass.')];
  return [
    say('The release is built and its tests pass. I need your go-ahead to put it live.'),
    { type: 'tool', name: 'deploy', input: { service: 'storefront', version: '2.4.1', environment: 'production' } },
  ];
}

export function weather({ results: [result] }: Turn): Step[] {
  if (result)
    return [say('It is **18 °C** and partly cloudy in Lisbon, with a light wind. A jacket will do for the evening.')];
  return [{ type: 'tool', name: 'get_weather', input: { city: 'Lisbon' } }];
}

export function failure({ isRetry }: Turn): Step[] {
  if (isRetry) return [say('That worked. The failure was scripted for the first attempt only.')];
  return [
    say('Let me look into that, starting with'),
    { type: 'error', message: 'The model is overloaded. Try again in a moment.' },
  ];
}

export function longReply(): Step[] {
  const section = (number: number) =>
    `## Part ${number} of 30\n\nScroll up whenever you like: the view stays where you leave it, and a round button leads back. ` +
    `You can also select text while it streams, queue your next message with Enter, or press **Stop**.\n\n` +
    `- Settled blocks are never drawn again\n- Each token costs the same, however long the reply\n`;
  return [say(Array.from({ length: 30 }, (_, index) => section(index + 1)).join('\n'))];
}

export function research(): Step[] {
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

export function question({ results: [result] }: Turn): Step[] {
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

export function dice({ results }: Turn): Step[] {
  const remark = say(
    'That is an **MCP App**, in a sandbox. When you roll again, it must ask before it calls its server.',
  );
  return nextOf([[call('roll_dice', { count: 3 })], [remark]], results);
}
