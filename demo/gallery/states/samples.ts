import type { ChatActor, ChatMessage, ChatPart, SourcePart, ToolPart, ToolState } from '../../../src/chat-model.js';

export const text = (text: string): ChatPart => ({ type: 'text', text });

export const message = (
  id: string,
  actor: ChatActor,
  content: string | ChatPart[],
  more?: Partial<ChatMessage>,
): ChatMessage => ({ id, actor, parts: typeof content === 'string' ? [text(content)] : content, ...more });

export const tool = (toolName: string, state: ToolState, more?: Partial<ToolPart>): ToolPart => ({
  type: 'tool',
  toolCallId: toolName,
  toolName,
  state,
  ...more,
});

export const picture = new URL('../coast.svg', import.meta.url).href;
export const sound = new URL('../chime.wav', import.meta.url).href;

export const question = message('m1', 'user', 'Should I take the train or fly from Lisbon to Porto?');

export const timetable: SourcePart = {
  type: 'source',
  id: 'timetable',
  url: 'https://rail.example/lisbon-porto',
  title: 'Lisbon to Porto timetable',
  snippet: 'Fast trains leave every hour and take just under three hours.',
};

export const guide: SourcePart = {
  type: 'source',
  id: 'guide',
  url: 'https://travel.example',
  title: 'Getting around',
};

export const citedAnswer: ChatPart[] = [
  text('**Take the train.** It runs from centre to centre in under three hours'),
  { type: 'citation', sourceId: 'timetable' },
  text(', and a flight is no quicker once you count the airport.'),
  { type: 'citation', sourceId: 'guide' },
];

export const table = `| Route | Time | Fare |
| :-- | :-: | --: |
| Fast train | 2 h 50 | €34 |
| Coach | 3 h 15 | €12 |
| Flight | 3 h 30 | €78 |`;

export const booking = { train: 'AP 131', departs: 'Friday, 09:09', seats: 2, total: '€68.00' };

/** A real picture, so that an attachment has a preview. */
async function drawPhoto(): Promise<File> {
  const canvas = new OffscreenCanvas(64, 64);
  const context = canvas.getContext('2d')!;
  for (const [index, colour] of ['#f9d9b0', '#ee8b5b', '#4f93a8', '#2f5560'].entries()) {
    context.fillStyle = colour;
    context.fillRect(0, index * 16, 64, 16);
  }
  return new File([await canvas.convertToBlob()], 'coast.png', { type: 'image/png' });
}

export const photo = await drawPhoto();
export const itinerary = new File([new Uint8Array(48_000)], 'itinerary.pdf', { type: 'application/pdf' });
