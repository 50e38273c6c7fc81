import type { Message, Program, Sources } from "../machine/program";
import { Refusal } from "../machine/refusal";
import { grouped } from "../machine/text";
import { finishAdventure, readAdventure } from "./adventure/adventure";
import { isAdventure } from "./adventure/files";
import type { World } from "./adventure/world";
import { generate } from "./generate";
import type { ParsedFile } from "./linker";
import { Report, formatMessages } from "./messages";
import type { Line } from "./outline";
import { parse, vocabularyOf } from "./parser";
import { isOutsideFolder } from "./includes";
import { MAX_FILES, MAX_SOURCE_CHARACTERS } from "./limits";
import { type Unit, readUnit } from "./unit";
import type { Names, Vocabulary } from "./vocabulary";

export interface Compiled {
  /** Absent if any message is an error. */
  program?: Program;
  messages: Message[];
  /** What an adventure declares, for its map. */
  world?: World;
  /** The words that each file can use, known in spite of any mistakes. */
  vocabularies: Map<string, Vocabulary>;
}

export function compile(sources: Sources): Compiled {
  const report = new Report();
  const vocabularies = new Map<string, Vocabulary>();
  try {
    if (charactersIn(sources) > MAX_SOURCE_CHARACTERS)
      throw new Refusal(`A game can have at most ${grouped(MAX_SOURCE_CHARACTERS)} characters.`);
    if (Object.keys(sources.files).length > MAX_FILES)
      throw new Refusal(`A game can have at most ${grouped(MAX_FILES)} files. Join some of them.`);
    const { main, files } = sources;
    const adventure = isAdventure(main, files[main]) ? readAdventure(sources, report) : undefined;
    if (!adventure && files[main].trim() === "")
      throw new Refusal("This file is empty. Start with a card such as `Display “Hello”`.");
    const parsed = parseAll(adventure?.unit ?? readUnit(main, files[main], report), sources, vocabularies, report);
    if (adventure) finishAdventure(adventure.world, parsed);
    const program = generate(sources, parsed, report);
    return {
      program: report.failed ? undefined : program,
      messages: report.messages,
      world: adventure?.world,
      vocabularies,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report.error({ file: sources.main, line: error.line ?? 1 }, error.message);
    return { messages: report.messages, vocabularies };
  }
}

export function charactersIn({ files }: Sources): number {
  return Object.values(files).reduce((total, text) => total + text.length, 0);
}

/** For callers with no use for warnings: any mistake is a refusal that lists them all. */
export function compileOrRefuse(sources: Sources): Program {
  const { program, messages } = compile(sources);
  if (!program) throw new Refusal(formatMessages(messages, sources));
  return program;
}

/** Parses the main file and all that it includes, libraries first. */
function parseAll(main: Unit, sources: Sources, vocabularies: Compiled["vocabularies"], report: Report): ParsedFile[] {
  const parsed = new Map<string, ParsedFile>();
  const begun = new Set<string>();
  let properties: Names | undefined;

  const parseFile = (unit: Unit): ParsedFile => {
    const { file } = unit;
    begun.add(file);
    const libraries = [...new Set([...unit.includes].flatMap(([line, included]) => include(line, included)))];
    const vocabulary = vocabularyOf(unit, libraries, report, properties);
    properties = vocabulary.properties;
    vocabularies.set(file, vocabulary);
    parsed.set(file, { unit, libraries, statements: parse(unit, vocabulary, report) });
    return parsed.get(file)!;
  };

  const include = (line: Line, file: string): Unit[] => {
    if (isOutsideFolder(file))
      report.error(line, "A game can include only files in its own folder. Copy this one there.");
    else if (!Object.hasOwn(sources.files, file))
      report.error(line, `I cannot find \`${file}\`. Put it beside the program, or open the two together.`);
    else if (begun.has(file) && !parsed.has(file))
      report.error(line, `\`${file}\` includes this file, so this file cannot include it.`);
    else {
      const library = parsed.get(file) ?? parseFile(readUnit(file, sources.files[file], report));
      return [...library.libraries, library.unit];
    }
    return [];
  };

  parseFile(main);
  return [...parsed.values()];
}
