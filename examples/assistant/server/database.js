import Database from 'libsql';

export const database = new Database(process.env.DATABASE ?? 'assistant.db');

database.exec(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;

  -- The record is the thread as Ghost gave it. The other columns are copied from it, for the list.
  CREATE TABLE IF NOT EXISTS threads (
    id TEXT PRIMARY KEY, revision TEXT, title TEXT, pinned INTEGER, updatedAt INTEGER, activity TEXT, search TEXT, record TEXT
  );
  CREATE INDEX IF NOT EXISTS threads_in_order ON threads (pinned DESC, updatedAt DESC, id);

  -- What each thread's latest run has streamed.
  CREATE TABLE IF NOT EXISTS chunks (threadId TEXT, chunk TEXT);
  CREATE INDEX IF NOT EXISTS chunks_by_thread ON chunks (threadId);

  CREATE TABLE IF NOT EXISTS files (id TEXT PRIMARY KEY, type TEXT, bytes BLOB);
`);
