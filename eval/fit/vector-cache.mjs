import { join } from "node:path";
import Database from "better-sqlite3";
import { ENCODER, Encoder } from "../../dist/classifier/embedded/encoder.js";

/** An `embed` that keeps its vectors in `folder`, since embedding is most of a fit's work. */
export function cachedEmbed(folder) {
  const encoder = new Encoder({ env: process.env });
  const db = new Database(join(folder, `vectors-${ENCODER.revision.slice(0, 12)}.sqlite`));
  db.exec("pragma synchronous = off; create table if not exists vectors (text text primary key, vector blob)");
  const select = db.prepare("select vector from vectors where text = ?").pluck();
  const insert = db.prepare("insert into vectors values (?, ?)");
  const vectors = new Map();
  const find = async (text) => {
    const kept = select.get(text);
    if (kept) return new Float32Array(Uint8Array.from(kept).buffer);
    const { vector } = await encoder.embed(text);
    insert.run(text, Buffer.from(vector.buffer));
    return vector;
  };
  return (text) => {
    if (!vectors.has(text)) vectors.set(text, find(text));
    return vectors.get(text);
  };
}
