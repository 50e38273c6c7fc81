import { openDataFile } from "../../../host/formats/open";
import { Refusal } from "../../../host/machine/refusal";

export const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

export const open = (content, name = "sample") => openDataFile(name, bytesOf(content));

/** The message that a piece of work is refused with, as a user would see it. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof Refusal) return error.about("sample");
    throw error;
  }
  throw new Error("It was not refused.");
}

/** A card value with its records as plain objects. */
export function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  return value.record ? Object.fromEntries(value.record.map(([key, item]) => [key, plain(item)])) : value;
}

export const ROOM = "#####\n#@$.#\n#####";

/** One sound file in each text format. */
export const SAMPLES = {
  rle: "#N Glider\n#CXRLE Pos=-1,-1 Gen=4\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!\n",
  history: "x = 3, y = 2, rule = LifeHistory\n.AB$CDE!\n",
  plaintext: "!Name: Glider\n.O\n..O\nOOO\n",
  life105: "#Life 1.05\n#D Glider\n#R 23/36\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
  life106: "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
  macrocell: "[M2]\n#R B3/S23\n#G 8\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 2\n",
  multiState: "[M2]\n#R LifeHistory\n1 1 2 3 0\n2 1 0 0 1\n3 2 0 0 2\n4 3 0 0 3\n",
  sokoban: `Title: Rooms\n\n${ROOM}\nTitle: One\nSolution:\nR\n\n6#|#@-$.#|2(3#)\nTitle: Two\n`,
  slc: `<?xml version="1.0"?>\n<SokobanLevels><Title>Rooms</Title>\n<LevelCollection><Level Id="A &amp; B">\n${ROOM.replace(/.+/g, "<L>$&</L>")}\n</Level></LevelCollection></SokobanLevels>\n`,
  hex: "03 02 00 02 00 00 02 01\n",
  raw: "Width: 3\nHeight: 2\nMines: 2\nBoard:\n*00\n00*\nEvents:\n0.00 lc 1 1\n",
  passages: '$cave\nIt is dark.\nWater drips.\n$pit\n"\n$hall\nWide.\n$deep pit\n"cave\n',
};
