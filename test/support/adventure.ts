import { compile, compileOrRefuse } from "../../host/compiler/compile";
import { Player, sourcesOf } from "./play";

export const adventureSources = (text, files) => sourcesOf(text, files, "test.adventure");

export const compileAdventure = (text, files) => compile(adventureSources(text, files));

/** Commands are written with commas between. A run of direction letters, such as "nneu", is that many moves. */
export const commands = (...routes) =>
  routes
    .flatMap((route) => route.split(","))
    .map((command) => command.trim())
    .flatMap((command) => (/^[nsewud]+$/.test(command) ? [...command] : command));

/** A player who types a few commands at a time, and is given what was printed in return. */
export class Adventurer extends Player {
  constructor(game, files) {
    super(typeof game === "string" ? compileOrRefuse(adventureSources(game, files)) : game);
    this.play();
  }

  type(...routes) {
    const start = this.transcript.length;
    this.play({ lines: commands(...routes) });
    return this.transcript.slice(start);
  }

  /** The outcome and score after these commands. */
  ending(...routes) {
    this.type(...routes);
    return [this.result.outcome, this.result.score];
  }
}
