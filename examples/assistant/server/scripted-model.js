// A model that follows a script, so that the example needs no key. Everything around it is the real SDK.

import { setTimeout as sleep } from 'node:timers/promises';
import { generateId } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

const cityIn = (question) => /\b(?:in|to|for) (\p{Lu}\p{L}+)/u.exec(question)?.[1] ?? 'Lisbon';
const textIn = ({ content }) => content.map((part) => part.text ?? '').join('');

const itinerary = (city) => `# A weekend in ${city}

Two slow days, all on foot.

## Saturday

| When | What |
|---|---|
| 9:00 | Coffee and pastries at the market hall |
| 11:00 | A walk through the old town |
| 15:00 | The harbour, and a ferry ride |
| 19:30 | Dinner by the water |

## Sunday

- A late breakfast
- The city museum, in case of showers
- Sunset from the highest viewpoint
`;

/** Each topic has the words that lead to it, a chat's title, a tool call, and what the model says of the result. */
const TOPICS = [
  {
    words: /weather|forecast/i,
    title: (city) => `${city} forecast`,
    call: (city) => ['get_weather', { city }],
    answer: ({ city }) => `**Saturday** is the best day to be outside in ${city}. Pack a light jacket for Sunday.`,
  },
  {
    words: /plan|itinerary/i,
    title: (city) => `${city} itinerary`,
    call: (city) => ['write_document', { title: `Weekend in ${city}`, content: itinerary(city) }],
    answer: () => 'Here is a plan for two days. It keeps Sunday indoors, and leaves both mornings unhurried.',
  },
  {
    words: /time/i,
    title: () => 'Your time zone',
    call: () => ['get_time_zone', {}],
    answer: (zone) => `Your browser is set to **${zone}**, so I will give departures in that zone.`,
  },
];

const topicOf = (question) => TOPICS.find(({ words }) => words.test(question));

/** The model's next step: a text, or a tool call. */
function nextStep(prompt, name) {
  const question = prompt.findLast(({ role }) => role === 'user');
  const topic = topicOf(textIn(question));
  const file = question.content.find(({ type }) => type === 'file');
  const { output } = prompt.at(-1).content.at(-1);
  const more = name === 'thorough' ? '\n\nOne more thought: trains and museums are quietest before ten.' : '';

  if (output?.type.startsWith('error')) return { text: 'That tool gave me no result. Please ask again.' };
  if (output) return { text: topic.answer(output.value) + more };
  if (file)
    return { text: `I have read ${file.filename}: ${Buffer.from(file.data.data, 'base64').length} bytes.${more}` };
  if (topic) return { call: topic.call(cityIn(textIn(question))) };
  return {
    text: `I follow a script. Ask me about the weather, a weekend plan or your time zone, or attach a file.${more}`,
  };
}

const tokensIn = (value) => ({ total: Math.ceil(JSON.stringify(value).length / 4) });

function finishOf(prompt, step) {
  return {
    finishReason: { unified: step.call ? 'tool-calls' : 'stop' },
    usage: { inputTokens: tokensIn(prompt), outputTokens: tokensIn(step) },
  };
}

async function* play(prompt, step, pause) {
  const id = generateId();
  const [toolName, input] = step.call ?? [];
  const kind = step.call ? 'tool-input' : 'text';
  const whole = step.text ?? JSON.stringify(input);

  yield { type: `${kind}-start`, id, toolName };
  for (const delta of whole.split(/(?= )/)) {
    await pause(delta);
    yield { type: `${kind}-delta`, id, delta };
  }
  yield { type: `${kind}-end`, id };
  if (step.call) yield { type: 'tool-call', toolCallId: id, toolName, input: whole };
  yield { type: 'finish', ...finishOf(prompt, step) };
}

/** `pause` comes before each word, and rejects when the run is stopped. */
export function scriptedModel(name, pause = (word, signal) => sleep(50, undefined, { signal })) {
  return new MockLanguageModelV4({
    modelId: name,
    async doStream({ prompt, abortSignal }) {
      return { stream: ReadableStream.from(play(prompt, nextStep(prompt, name), (word) => pause(word, abortSignal))) };
    },
    // Only a title is asked for without a stream.
    async doGenerate({ prompt }) {
      const question = textIn(prompt.at(-1));
      const text = topicOf(question)?.title(cityIn(question)) ?? question.split(/\s+/, 5).join(' ');
      return { content: [{ type: 'text', text }], warnings: [], ...finishOf(prompt, { text }) };
    },
  });
}
