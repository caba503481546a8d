import { database } from './database.js';
import { removeFilesIn } from './files.js';
import { forgetRun } from './runs.js';

const selectPage = database.prepare(`
  SELECT id, title, pinned, updatedAt, activity FROM threads
  WHERE updatedAt > 0 AND NOT EXISTS (SELECT 1 FROM json_each(:words) WHERE NOT instr(search, value))
  ORDER BY pinned DESC, updatedAt DESC, id LIMIT :limit OFFSET :offset
`);
const selectRecord = database.prepare('SELECT record FROM threads WHERE id = ?');
// One statement compares the revision and writes, so that of two tabs that save at once, one is refused.
const replaceRow = database.prepare(`
  REPLACE INTO threads SELECT :id, :revision, :title, :pinned, :updatedAt, :activity, :search, :record
  WHERE (SELECT revision FROM threads WHERE id = :id) IS :replaces
`);
const deleteRow = database.prepare('DELETE FROM threads WHERE id = ?');

/** Ghost's `ThreadStorage`, in SQLite. With sign-in, each statement would also name the user. */
export const threads = {
  async list({ limit, cursor, query = '' }) {
    const offset = Number.parseInt(cursor) || 0;
    const words = JSON.stringify(query.toLowerCase().match(/\S+/g) ?? []);
    const rows = selectPage.all({ words, limit: limit + 1, offset });
    return {
      threads: rows
        .slice(0, limit)
        .map((row) => ({ ...row, pinned: !!row.pinned, activity: row.activity ?? undefined })),
      cursor: rows.length > limit ? String(offset + limit) : undefined,
    };
  },

  async load(id) {
    const row = selectRecord.get(id);
    return row && JSON.parse(row.record);
  },

  async save(thread, replaces = null) {
    const { id, revision, title, pinned, updatedAt, activity = null, texts } = thread;
    const search = [title, ...texts].join('\n').toLowerCase();
    const row = { id, revision, title, pinned: pinned ? 1 : 0, updatedAt, activity, search };
    return replaceRow.run({ ...row, record: JSON.stringify(thread), replaces }).changes > 0;
  },

  async remove(id) {
    forgetRun(id);
    removeFilesIn(selectRecord.get(id)?.record ?? 'null');
    deleteRow.run(id);
  },
};
