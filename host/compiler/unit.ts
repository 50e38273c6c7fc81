import type { Declarations } from "../machine/program";
import { takeDeclarations } from "./declarations";
import { type Definition, isDefinition, readDefinition } from "./definitions";
import type { Report } from "./messages";
import { type Line, isRemark, readOutline } from "./outline";
import { includedName, resolveInclude } from "./includes";
import { isName, spell, splitAtCommas } from "./tokens";

/** One file, sorted into its parts but not yet parsed. */
export interface Unit {
  file: string;
  declarations: Declarations;
  /** The top-level cards. */
  outline: Line[];
  definitions: Map<Line, Definition>;
  /** The file that each `Include` card names. */
  includes: Map<Line, string>;
  /** The names that files which include this one can use. */
  shared: Map<string, Line>;
}

export function readUnit(file: string, text: string, report: Report): Unit {
  const { declarations, rest } = takeDeclarations(file, readOutline(file, text, report), report);
  return sortCards(file, declarations, rest, report);
}

export function sortCards(file: string, declarations: Declarations, cards: Line[], report: Report): Unit {
  const unit: Unit = {
    file,
    declarations,
    outline: [],
    definitions: new Map(),
    includes: new Map(),
    shared: new Map(),
  };
  for (const line of cards) {
    if (line.tokens[0]?.fixed === "share" && line.tokens[1]?.fixed === ":" && !isRemark(line)) {
      const names = splitAtCommas(line.tokens.slice(2));
      if (!names.every(isName))
        report.error(line, "List the names to share with commas between, like `Share: score, lives left`.");
      for (const name of names.filter(isName)) unit.shared.set(spell(name), line);
      continue;
    }
    const included = includedName(line);
    if (included !== undefined) unit.includes.set(line, resolveInclude(file, included));
    if (isDefinition(line)) unit.definitions.set(line, readDefinition(line, report));
    unit.outline.push(line);
  }
  return unit;
}
