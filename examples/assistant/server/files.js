import { randomUUID } from 'node:crypto';
import { database } from './database.js';

/** A file's address ends with its ID, which is a UUID. */
const ID_LENGTH = 36;

const insertFile = database.prepare('INSERT INTO files VALUES (?, ?, ?)');
const selectFile = database.prepare('SELECT type, bytes FROM files WHERE id = ?');
const deleteFiles = database.prepare(`
  DELETE FROM files WHERE id IN (SELECT substr(value, -${ID_LENGTH}) FROM json_tree(?) WHERE key = 'url')
`);

/** Resolves with the file's address. */
export async function saveFile(file) {
  const id = randomUUID();
  insertFile.run(id, file.type || 'application/octet-stream', Buffer.from(await file.arrayBuffer()));
  return `/api/files/${id}`;
}

export function readFile(url) {
  const row = selectFile.get(url.slice(-ID_LENGTH));
  return row && { type: row.type, bytes: Buffer.from(row.bytes) };
}

/** Deletes the files that are attached in a thread, which is given as JSON. */
export function removeFilesIn(record) {
  deleteFiles.run(record);
}

/** A model's provider cannot fetch an address on this server, so it gets each upload's content. */
export function withFileContents(message) {
  const parts = message.parts.map((part) => {
    if (part.type !== 'file' || part.url.startsWith('data:')) return part;
    const file = readFile(part.url);
    if (!file) return { type: 'text', text: `(The file ${part.filename} is no longer there.)` };
    return { ...part, url: `data:${part.mediaType};base64,${file.bytes.toString('base64')}` };
  });
  return { ...message, parts };
}
