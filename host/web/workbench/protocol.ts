// What passes between the workbench and the two workers that it uses.
import type { Inspection, MemoryPart } from "../../machine/debugger";
import type { Stop } from "../../machine/machine";
import type { Message, Sources } from "../../machine/program";

export type NamedText = [name: string, text: string];

export interface GameText {
  sources: Sources;
  /** The files that it reads as it runs. */
  boards: NamedText[];
  /** The key to its stored values. */
  owner: string[];
}

/** Slow motion either stretches the program's own waits, or takes it a card at a time. */
export interface Speed {
  rate: number;
  cardsASecond?: number;
}

export interface StepSettings {
  /** Lines, by file. */
  breakpoints: [file: string, lines: number[]][];
  /** The file in the editor, which is stepped through even if it is a library. */
  openFile?: string;
  speed: Speed;
  /** Whether a panel wants to hear of the machine as it runs. */
  isLive: boolean;
}

export type StepCommand = "pause" | "continue" | "step" | "step back";

export interface MachineState extends Inspection {
  isPaused: boolean;
  stop: Stop["kind"];
  fault?: string;
  canStepBack: boolean;
  /** Which of the calls is the innermost in a file that is being stepped through. */
  litCall: number;
  /** `calls` may be cut short of this. */
  depth: number;
  memory: MemoryPart[];
  frames: number;
}

export type FromWorkbench =
  | { type: "load workbench" }
  /** `heirTo` is the owner of the game that this was made from, whose data file it keeps. */
  | { type: "run"; game: GameText; heirTo: string[]; isDraft: boolean; settings: StepSettings; isPaused: boolean }
  | { type: "step settings"; settings: StepSettings }
  | { type: "step"; command: StepCommand }
  | { type: "forget values"; owner: string[] };

export interface Running {
  game: GameText;
  isMenu: boolean;
  isFromWorkbench: boolean;
}

export type ToWorkbench =
  | { type: "mistakes"; game: GameText }
  | { type: "running"; running: Running }
  | { type: "machine state"; state: MachineState };

/** What can be typed in one file. A slot is a word in square brackets. */
export interface Words {
  statements: string[];
  operands: string[];
  names: string[];
}

export interface Checked {
  messages: Message[];
  words: Map<string, Words>;
  /** Only for an adventure. `labels` has those that each kind of entry takes. */
  adventure?: { headings: string[]; labels: Map<string, string[]>; names: string[] };
  map?: string;
}

export interface CheckRequest {
  sources: Sources;
  wantsMap: boolean;
}

export function isSameOwner(one: string[], other: string[]): boolean {
  return one.length === other.length && one.every((part, index) => part === other[index]);
}
