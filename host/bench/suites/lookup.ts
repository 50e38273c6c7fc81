import { ARENA } from "../../../assembly/memory-map";
import { Chip, type Firmware } from "../../machine/chip";
import { seededRandom } from "../random";
import type { Bench, Row, Side } from "../row";

const TABLE_SIZES = [100, 1000, 10_000, 100_000];
const LOOKUPS = 200_000;
/** For every ten keys there is one word that is asked for but absent. */
const ABSENT_SHARE = 0.1;
const SHORTEST_WORD = 3;
const LONGEST_WORD = 12;
const ARENA_MEBIBYTES = 16;

/** Looking up every word of a text. A key's value is its position among the keys. */
interface Job {
  keys: string[];
  /** The very strings that are in `keys`, which is a Map's best case. */
  words: string[];
  text: string;
  /** Where each word starts in the text, then its length. */
  spans: Uint32Array;
}

export function rows({ firmware }: Bench): Row[] {
  const row = (size: number, kind: string, baseline: string, side: (job: Job) => Side): Row => ({
    name: `lookup/${kind}/${size}-keys`,
    baseline,
    setUp() {
      const job = makeJob(size);
      return { ours: symbolTable(firmware, job), baseline: side(job) };
    },
  });
  return [
    ...TABLE_SIZES.map((size) => row(size, "fresh", "Map, each word sliced from the text", mapOfFreshStrings)),
    ...TABLE_SIZES.map((size) => row(size, "hashed", "Map, given strings that it has hashed", mapOfHashedStrings)),
  ];
}

function makeJob(size: number): Job {
  const random = seededRandom();
  const below = (limit: number): number => Math.floor(random() * limit);
  const distinct = new Set<string>();
  while (distinct.size < size * (1 + ABSENT_SHARE)) {
    const length = SHORTEST_WORD + below(LONGEST_WORD - SHORTEST_WORD + 1);
    distinct.add(String.fromCharCode(...Array.from({ length }, () => "a".charCodeAt(0) + below(26))));
  }
  const vocabulary = [...distinct];
  const words = Array.from({ length: LOOKUPS }, () => vocabulary[below(vocabulary.length)]);
  return { keys: vocabulary.slice(0, size), words, ...layOut(words) };
}

function layOut(words: string[]): Pick<Job, "text" | "spans"> {
  const spans = new Uint32Array(2 * words.length);
  let start = 0;
  words.forEach((word, index) => {
    spans.set([start, word.length], 2 * index);
    start += word.length + 1;
  });
  return { text: words.join(" "), spans };
}

function symbolTable(firmware: Firmware, job: Job): Side {
  const { kernels, bytes, words, memory } = new Chip(firmware, ARENA_MEBIBYTES);
  const spans = ARENA;
  const values = spans + job.spans.byteLength;
  const table = values + 4 * LOOKUPS;
  const keys = layOut(job.keys);
  const text = table + kernels.symbolTableBytes(job.keys.length, keys.text.length);
  const encoder = new TextEncoder();

  bytes.set(encoder.encode(keys.text), text);
  kernels.clearSymbolTable(table, job.keys.length, keys.text.length);
  job.keys.forEach((key, index) => kernels.putSymbol(table, text + keys.spans[2 * index], key.length, index));
  bytes.set(encoder.encode(job.text), text);
  words.set(job.spans, spans / 4);
  return {
    run: () => kernels.findSymbols(table, text, spans, LOOKUPS, values),
    answer: () => checksum(new Int32Array(memory.buffer, values, LOOKUPS)),
  };
}

function mapOfFreshStrings({ keys, text, spans }: Job): Side {
  return mapSide(keys, (map, values) => {
    for (let index = 0; index < LOOKUPS; index++) {
      const start = spans[2 * index];
      values[index] = map.get(text.slice(start, start + spans[2 * index + 1])) ?? -1;
    }
  });
}

function mapOfHashedStrings({ keys, words }: Job): Side {
  return mapSide(keys, (map, values) => {
    for (let index = 0; index < LOOKUPS; index++) values[index] = map.get(words[index]) ?? -1;
  });
}

function mapSide(keys: string[], lookUp: (map: Map<string, number>, values: Int32Array) => void): Side {
  const map = new Map(keys.map((key, index) => [key, index]));
  const values = new Int32Array(LOOKUPS);
  return { run: () => lookUp(map, values), answer: () => checksum(values) };
}

function checksum(values: Int32Array): number {
  return values.reduce((sum, value) => (Math.imul(sum, 31) + value) | 0, 0);
}
