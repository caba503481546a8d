// No plugins (so no highlighting or math), default controls. History is static and never re-rendered.
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import '../lib/tailwind.css';
import { scroller } from '../lib/scroller.js';

let root, past, question, reply;
const draw = (streaming) =>
  root.render(
    <>
      {past}
      {question}
      {question && <Streamdown isAnimating={streaming}>{reply}</Streamdown>}
    </>,
  );

export function mount(container, history) {
  root = createRoot(scroller(container));
  past = (
    <div>
      {history.map(({ id, role, text }) =>
        role === 'user' ? (
          <div key={id} className="user">
            {text}
          </div>
        ) : (
          <Streamdown key={id} className="reply" mode="static">
            {text}
          </Streamdown>
        ),
      )}
    </div>
  );
  draw(false);
}
export function begin(prompt) {
  question = <div className="user">{prompt}</div>;
  push('', '');
}
export function push(_, text) {
  reply = text;
  draw(true);
}
export const end = () => draw(false);
