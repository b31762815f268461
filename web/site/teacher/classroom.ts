/** The library's file reader, CSV writer and problem generator. They need no model, and load on first use. */

import init, { practice, read_rows, topics, write_csv } from "wasm-classroom";
import type { Files } from "../engine/files";

export interface Row {
  line: number;
  text: string | null;
  answer: string | null;
  error: string | null;
}

export interface Topic {
  id: string;
  name: string;
  grades: number[];
}

const classroom = {
  readRows: (bytes: Uint8Array, name: string) => JSON.parse(read_rows(bytes, name)) as Row[],
  writeCsv: (rows: string[][]) => write_csv(JSON.stringify(rows)),
  topics: () => JSON.parse(topics()) as Topic[],
  practice: (topic: string | undefined, grade: number | undefined, count: number, seed: number) =>
    JSON.parse(practice(topic, grade, count, seed)) as { text: string; equation: string; exact: string }[],
};

let loaded = false;

export async function openClassroom(files: Files): Promise<typeof classroom> {
  if (!loaded) await init({ module_or_path: await (await files.read("classroomWasm")).arrayBuffer() });
  loaded = true;
  return classroom;
}
