// The script of the MCP App. It runs in Ghost's sandbox, and reaches its server only through the host.
import { App, applyDocumentTheme, applyHostStyleVariables } from '@modelcontextprotocol/ext-apps';

/** The cells of a three by three grid that have a pip, for each face. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const app = new App({ name: 'Dice', version: '1.0.0' });
const [tray, output, button] = ['#tray', 'output', 'button'].map((selector) => document.querySelector(selector));

function drawDie(face) {
  const pips = PIPS[face - 1].map(
    (cell) => `<circle cx="${3 + (cell % 3) * 3}" cy="${3 + Math.floor(cell / 3) * 3}" r="1"/>`,
  );
  return `<svg viewBox="0 0 12 12" role="img" aria-label="${face}">${pips.join('')}</svg>`;
}

function show({ structuredContent: { dice } }) {
  tray.innerHTML = dice.map(drawDie).join('');
  output.value = `Total: ${dice.reduce((sum, face) => sum + face)}`;
  button.disabled = false;
}

function applyContext({ theme, styles }) {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

button.onclick = () =>
  app
    .callServerTool({ name: 'roll_dice', arguments: { count: tray.childElementCount } })
    .then(show)
    .catch(() => (output.value = 'Not rolled'));

app.ontoolresult = show;
app.onhostcontextchanged = applyContext;
void app.connect().then(() => applyContext(app.getHostContext()));
