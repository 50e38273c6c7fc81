// Compiles the cards of one function, or the top-level cards of one file.
import { Op } from "../../assembly/processor/opcodes";
import { type Code, Label } from "./code";
import { Expressions } from "./expressions";
import type { Frame } from "./frame";
import { type Exits, startLoop } from "./loops";
import type { Expression, Statement } from "./syntax";

/** The card that each of these must follow. */
const FOLLOWERS: Record<string, string> = {
  otherwise: "`Otherwise` must come just after an `If` block, lined up with its `If`.",
  otherwiseIf: "`Otherwise if` must come just after an `If` block, lined up with its `If`.",
  onInterrupt:
    "This must come just after a block of `Run these instructions; allow the player to interrupt`, lined up with it.",
};

export class Statements {
  private readonly code: Code;
  private readonly expressions: Expressions;
  private readonly loops: (Exits & { guards: number })[] = [];
  /** The state slots of the interruptible blocks that the current card is in. */
  private readonly guards: number[] = [];

  /** @param include Gives the slot of the function that runs a library's top-level cards, the first time only. Absent inside a function. */
  constructor(
    private readonly frame: Frame,
    private readonly include?: (file: string) => number | undefined,
  ) {
    this.code = frame.linker.code;
    this.expressions = new Expressions(frame);
  }

  block(statements: Statement[]): void {
    const cards = statements.filter(({ action, body }) => action.kind !== "nothing" || body.length > 0);
    for (let index = 0; index < cards.length;) {
      const length = groupLength(cards, index);
      this.frame.briefly(() => this.group(cards.slice(index, index + length)));
      index += length;
    }
  }

  /** One card, with the `Otherwise` or Ctrl+C cards that belong to it. */
  private group(cards: Statement[]): void {
    const { code, frame, expressions } = this;
    const [{ line, action, body }] = cards;
    frame.beginCard(line);
    switch (action.kind) {
      case "assign":
        return expressions.assign(action.target, action.value);
      case "evaluate":
        expressions.value(action.value, frame.temporary());
        return;
      case "instruct":
        return code.emit(action.op, ...expressions.values(action.inputs));
      case "if":
        return this.choice(cards);
      case "while":
        return this.whileLoop(cards[0], action.condition);
      case "for":
        return startLoop(expressions, action.collection)(action.variable, (exits) => this.loopBody(cards[0], exits));
      case "leave":
      case "skip":
        return this.exitLoop(action.kind);
      case "return":
        return this.returnValue(action.value);
      case "guard":
        return this.guarded(body, cards[1]);
      case "define":
        return this.setDefaults(action.name, action.defaults);
      case "include": {
        const library = this.include?.(action.file);
        if (library !== undefined) code.emit(Op.Call, frame.temporary(), library, 0);
        return;
      }
      default:
        if (action.kind in FOLLOWERS) frame.error(FOLLOWERS[action.kind]);
        return this.block(body);
    }
  }

  private choice(cards: Statement[]): void {
    const done = new Label();
    for (const [index, { line, action, body }] of cards.entries()) {
      const next = new Label();
      if ("condition" in action) {
        this.frame.beginCard(line);
        this.expressions.branch(action.condition, false, next);
      }
      this.block(body);
      if (index < cards.length - 1) this.code.emit(Op.Jump, done);
      this.code.place(next);
    }
    this.code.place(done);
  }

  private whileLoop(card: Statement, condition: Expression): void {
    const [start, exits] = [new Label(), { next: new Label(), done: new Label() }];
    this.code.place(start);
    this.expressions.branch(condition, false, exits.done);
    this.loopBody(card, exits);
    this.code.place(exits.next);
    this.code.emit(Op.Loop, start);
    this.code.place(exits.done);
  }

  private loopBody(card: Statement, exits: Exits): void {
    this.loops.push({ ...exits, guards: this.guards.length });
    this.block(card.body);
    this.loops.pop();
    // A `While` card comes round again by itself, unless it has no instructions of its own to come round to.
    const { action } = card;
    if (action.kind !== "while" || action.condition.kind === "constant") this.frame.beginCard(card.line);
  }

  private exitLoop(how: "leave" | "skip"): void {
    const loop = this.loops.at(-1);
    if (!loop)
      return this.frame.error(
        "This card is not inside a loop. Indent it under a `While`, `Repeat` or `For each` card.",
      );
    this.dropGuards(loop.guards);
    this.code.emit(Op.Jump, how === "leave" ? loop.done : loop.next);
  }

  private returnValue(value: Expression): void {
    if (this.include)
      return this.frame.error(
        "This card is not inside a function, so it has no caller. To stop, use `End the program`.",
      );
    const result = this.expressions.value(value);
    this.dropGuards(0);
    this.code.emit(Op.Return, result);
  }

  /** Leaves every interruptible block but the outermost `kept`. */
  private dropGuards(kept: number): void {
    if (this.guards.length > kept) this.code.emit(Op.Unguard, this.guards[kept]);
  }

  private guarded(body: Statement[], handler: Statement | undefined): void {
    const { code } = this;
    const state = this.frame.temporary();
    const [interrupted, done] = [new Label(), new Label()];
    code.emit(Op.Guard, interrupted, state);
    this.guards.push(state);
    this.block(body);
    this.guards.pop();
    code.emit(Op.Unguard, state);
    code.emit(Op.Jump, done);
    code.place(interrupted);
    if (handler) this.frame.beginCard(handler.line);
    code.emit(Op.Unguard, state);
    this.block(handler?.body ?? []);
    code.place(done);
  }

  /** As in Python, a default is worked out once, where the function is defined. */
  private setDefaults(name: string, defaults: (Expression | undefined)[]): void {
    const callable = this.frame.scope.functions.get(name);
    for (const [index, initial] of defaults.entries()) {
      if (callable && initial && initial.kind !== "constant") this.expressions.value(initial, callable.defaults[index]);
    }
  }
}

function groupLength(cards: Statement[], first: number): number {
  const kindAt = (offset: number): string | undefined => cards[first + offset]?.action.kind;
  if (kindAt(0) === "guard") return kindAt(1) === "onInterrupt" ? 2 : 1;
  if (kindAt(0) !== "if") return 1;
  let length = 1;
  while (kindAt(length) === "otherwiseIf") length++;
  return kindAt(length) === "otherwise" ? length + 1 : length;
}
