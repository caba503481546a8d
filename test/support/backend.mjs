// A backend for the element tests, on the test runner's own server.
//
//   POST /backend/chat?id=ID          waits until the test answers it
//   POST /backend/answer?id=ID&status=N   answers that request, once it has come
//   GET  /backend/files/NAME          serves a picture or a sound, and notes the request
//   POST /backend/upload?status=N     answers with an address that has the file's name, type and size
//   GET  /backend/requests            gives the names that were requested since the last call
//   POST /backend/refuse?pattern=P    answers 404 to each request whose path matches, until it is called with no pattern

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><rect width="40" height="30"/></svg>';

const answers = new Map();
const engines = new Map();

/** Engines run side by side, so each has its own list of requests and its own pattern. */
function stateOf(context) {
  const engine = context.get('User-Agent');
  if (!engines.has(engine)) engines.set(engine, { requested: [], refused: undefined });
  return engines.get(engine);
}

function answerFor(id) {
  if (!answers.has(id)) {
    const answer = {};
    answer.promise = new Promise((resolve) => (answer.resolve = resolve));
    answers.set(id, answer);
  }
  return answers.get(id);
}

/** Two seconds of silence, as 8-bit mono WAV. */
function silence() {
  const wav = Buffer.alloc(44 + 16_000, 128);
  wav.write('RIFF____WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.write('1000000001000100401f0000401f000001000800', 16, 'hex');
  wav.write('data', 36);
  wav.writeUInt32LE(16_000, 40);
  return wav;
}

export async function backend(context, next) {
  const [, root, route, name] = context.path.split('/');
  const state = stateOf(context);
  if (state.refused?.test(context.path)) return void (context.status = 404);
  if (root !== 'backend') return next();
  const { id, status, pattern } = context.query;
  context.set('Cache-Control', 'no-store');
  if (route === 'chat') {
    context.status = await answerFor(id).promise;
    context.body = context.status === 200 ? 'Here you are.' : 'Turned down.';
  } else if (route === 'answer') {
    answerFor(id).resolve(Number(status));
    context.status = 204;
  } else if (route === 'upload') {
    const form = await new Response(context.req, { headers: context.headers }).formData();
    const { name, type, size } = form.get('file');
    context.status = Number(status ?? 200);
    context.body = context.status === 200 ? { url: `/files/${name}?type=${type}&size=${size}` } : {};
  } else if (route === 'refuse') {
    state.refused = pattern ? new RegExp(pattern) : undefined;
    context.status = 204;
  } else if (route === 'files') {
    state.requested.push(name);
    const isSound = name.endsWith('.wav');
    context.type = isSound ? 'audio/wav' : 'image/svg+xml';
    context.body = isSound ? silence() : PICTURE;
  } else {
    context.body = state.requested.splice(0);
  }
}
