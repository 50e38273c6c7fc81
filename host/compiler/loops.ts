// Compiles everything that goes through a collection: `For each` cards, and the expressions that hold a loop.
import { Op } from "../../assembly/processor/opcodes";
import { Label } from "./code";
import { type Expressions, isPair, onlyRead } from "./expressions";
import { namesIn } from "./linker";
import { type Expression, gather, named } from "./syntax";

export interface Exits {
  next: Label;
  done: Label;
}

/** A loop that has worked out its collection. It puts each item in `variable`, then runs the body. */
type Loop = (variable: Expression, body: (exits: Exits) => void) => void;

/** No program can spell these. */
const ITEM = named(" item");
const NUMBER = named(" number");

export function startLoop(compiler: Expressions, collection: Expression): Loop {
  const { code, frame } = compiler;
  if (collection.kind === "numbered") return startNumberedLoop(compiler, collection);
  const state = frame.temporary(2);
  const counts = collection.kind === "range";
  const prepared = new Label();
  frame.briefly(() => {
    if (counts) code.emit(Op.StartCounting, prepared, state, ...compiler.values(collection.inputs));
    else code.emit(Op.StartWalking, prepared, state, compiler.value(onlyRead(collection)));
  });
  const started = code.address;

  return (variable, body) => {
    const [start, exits] = [new Label(), { next: new Label(), done: new Label() }];
    const item = variable.kind === "name" ? frame.slotOf(variable.name) : frame.temporary();
    // The start goes straight to the loop's test, unless something has been put after it.
    const isDirect = code.address === started;
    if (!isDirect) {
      code.place(prepared, started);
      code.emit(Op.Jump, exits.next);
    }
    code.place(start);
    if (variable.kind !== "name") compiler.store(variable, item);
    body(exits);
    code.place(exits.next);
    if (isDirect) code.place(prepared);
    code.emit(counts ? Op.NextNumber : Op.NextItem, start, item, state);
    code.place(exits.done);
  };
}

/** `each position and item in …` makes no pairs when the loop takes them apart at once. */
function startNumberedLoop(compiler: Expressions, { inputs: [collection, first] }: Expression): Loop {
  const { code, frame } = compiler;
  const loop = startLoop(compiler, collection);
  const counter = compiler.value(first, frame.temporary());
  const count = (number: Expression): void => {
    compiler.store(number, counter);
    code.emit(Op.Add, counter, counter, compiler.constant(1n));
  };
  return (variable, body) => {
    const takesApart = isPair(variable) && variable.inputs.length === 2;
    const [number, item] = takesApart ? variable.inputs : [NUMBER, ITEM];
    frame.withNames(takesApart ? [] : namesIn(gather(Op.MakePair, [NUMBER, ITEM])), () =>
      loop(item, (exits) => {
        count(number);
        if (!takesApart) compiler.assign(variable, gather(Op.MakePair, [NUMBER, ITEM]));
        body(exits);
      }),
    );
  };
}

/** Compiles a list that a loop builds, or an item or a yes that a loop looks for. */
export function compileSearch(compiler: Expressions, expression: Expression, result: number): void {
  const { code, frame } = compiler;
  const isItsOwnCollection = expression.kind === "range" || expression.kind === "numbered";
  const [collection, detail = ITEM, condition] = isItsOwnCollection ? [expression] : expression.inputs;
  const variable = "variable" in expression ? expression.variable : ITEM;
  const loop = startLoop(compiler, collection);

  frame.withNames(namesIn(variable), () => {
    if (expression.kind === "best") return compileBest(compiler, loop, variable, detail, expression.largest, result);
    if (expression.kind === "any") {
      compiler.move(compiler.constant(false), result);
      return loop(variable, ({ next, done }) => {
        compiler.branch(ITEM, false, next);
        compiler.move(compiler.constant(true), result);
        code.emit(Op.Jump, done);
      });
    }
    code.emit(Op.MakeList, result, 0);
    loop(variable, ({ next }) => {
      if (condition) compiler.branch(condition, false, next);
      code.emit(Op.Append, compiler.value(detail), result);
    });
  });
}

function compileBest(
  compiler: Expressions,
  loop: Loop,
  variable: Expression,
  measure: Expression,
  largest: boolean,
  result: number,
): void {
  const { code, frame } = compiler;
  const [found, best] = [frame.temporary(), frame.temporary()];
  const [better, finished] = [new Label(), new Label()];
  compiler.move(compiler.constant(false), found);
  frame.withNames(namesIn(ITEM), () =>
    loop(ITEM, ({ next }) => {
      const item = compiler.value(ITEM);
      compiler.store(variable, item);
      const size = compiler.value(measure);
      code.emit(Op.JumpIfNo, better, found);
      code.emit(Op.JumpIfAtMost, next, ...(largest ? [size, best] : [best, size]));
      code.place(better);
      compiler.move(compiler.constant(true), found);
      compiler.move(size, best);
      compiler.move(item, result);
    }),
  );
  // Choosing from an empty list faults with the right words.
  code.emit(Op.JumpIfYes, finished, found);
  code.emit(Op.MakeList, result, 0);
  code.emit(Op.RandomItem, result, result);
  code.place(finished);
}
