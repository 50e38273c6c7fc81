import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { MEBIBYTE } from "../../../assembly/memory-map";
import { Refusal } from "../../machine/refusal";
import { decodeText, quoted } from "../text";
import { collect, type Collection, type LevelText } from "./level";

const MAX_SLC_MEBIBYTES = 32;

export function isSlc(text: string): boolean {
  return /^\s*</.test(text) && /<(?:SokobanLevels|LevelCollection)\b/i.test(text.slice(0, 10_000));
}

/** @param text The bytes as `decodeText` gives them. */
export function readSlc(bytes: Uint8Array, text: string): Collection {
  if (bytes.length > MAX_SLC_MEBIBYTES * MEBIBYTE) {
    throw new Refusal(`An SLC file can be at most ${MAX_SLC_MEBIBYTES} MiB. Split it up.`);
  }
  const root = parse(inDeclaredEncoding(bytes, text));
  const groups = [root, ...childrenOf(root, "levelcollection")];
  const levels = groups.flatMap((group) => childrenOf(group, "level")).map(levelText);
  return collect(childrenOf(root, "title")[0]?.text.trim() ?? "", levels);
}

/** Text that is sound as it stands is kept: pasting a file, or saving it again, leaves its declaration behind. */
function inDeclaredEncoding(bytes: Uint8Array, text: string): string {
  const encoding = /^\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([^"']+)/i.exec(text)?.[1];
  if (!encoding || !text.includes("\uFFFD")) return text;
  try {
    return decodeText(bytes, encoding);
  } catch {
    throw new Refusal(`The encoding ${quoted(encoding)} is not supported. Save the file as UTF-8.`, 1);
  }
}

function parse(xml: string): XmlElement {
  const start = xml.indexOf("<");
  try {
    return parseXml(xml.slice(start), { ignoreUndefinedEntities: true }).root!;
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal("This XML is nested too deeply to be a Sokoban collection.");
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.slice(0, 200).split(" (line")[0];
    const line = error.line + xml.slice(0, start).split("\n").length - 1;
    throw new Refusal(`The XML is broken: ${cause}. Mend it, or get the file again.`, line);
  }
}

function childrenOf(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && child.name.toLowerCase() === name,
  );
}

function levelText(level: XmlElement): LevelText {
  const id = Object.entries(level.attributes).find(([name]) => name.toLowerCase() === "id")?.[1];
  return { title: id?.trim() ?? "", rows: childrenOf(level, "l").map((row) => row.text), solution: "" };
}
