// Plays the arcade games as a person would: by looking at the screen and pressing keys.
import { compileOrRefuse } from "../../host/compiler/compile";
import { shippedText } from "../../host/compiler/shipped";
import { Player, shipped, sourcesOf } from "./play";

export const STEPS = { Up: [0, -1], Left: [-1, 0], Down: [0, 1], Right: [1, 0] };

export const moved = ([x, y], key) => [x + STEPS[key][0], y + STEPS[key][1]];
export const stepsBetween = ([x, y], [farX, farY]) => Math.abs(x - farX) + Math.abs(y - farY);

/** A game with some of its lines changed, as a learner would change them. */
export function edited(name, changes) {
  const text = changes.reduce(
    (source, [from, to]) => {
      const changed = source.replace(from, to);
      if (changed === source) throw new Error(`${name} has no ${from}.`);
      return changed;
    },
    shippedText(`${name}.cards`),
  );
  return compileOrRefuse(sourcesOf(text));
}

/** A game with other values for its tuning numbers. */
export function tuned(name, numbers) {
  const changes = Object.entries(numbers).map(([number, value]) => [
    new RegExp(`^Set ${number} to .*`, "m"),
    `Set ${number} to ${value}`,
  ]);
  return edited(name, changes);
}

/** A game just after Return on its title page. */
export class Arcade extends Player {
  constructor(game, { original = false, ...options } = {}) {
    super(typeof game === "string" ? shipped(game) : game, { settings: { original }, ...options });
    this.original = original;
    this.play({ keys: ["Return"] });
  }

  /** Each key is one turn or one frame. An undefined one lets a frame go by. */
  press(...keys) {
    for (const key of keys) this.play({ keys: key ? [key] : [], frames: this.original ? undefined : 1 });
    return this;
  }

  wait(frames) {
    return this.play({ frames });
  }

  /** Pairs come as arrays, and a record as the list of its keys. */
  global(name) {
    const plain = (value) => value.pair ?? value.record?.map(([key]) => plain(key)) ?? value.map?.(plain) ?? value;
    return plain(super.global(name));
  }

  get text() {
    return this.screen.join("\n");
  }

  /** The field's rows, with one character for each square. */
  get field() {
    const [left, top, size] = ["field left", "field top", "tile size"].map((name) => this.global(name));
    const { screen } = this.machine;
    return Array.from({ length: this.global("field height") }, (_, y) =>
      Array.from({ length: this.global("field width") }, (__, x) =>
        screen.characterAt(left + x * size, top + y * size),
      ).join(""),
    );
  }

  /** The squares that show any of these tiles. */
  find(tiles, field = this.field) {
    return field.flatMap((row, y) => [...row].flatMap((tile, x) => (tiles.includes(tile) ? [[x, y]] : [])));
  }

  /** Presses whatever `choose` says until the game reports a result, which is returned. */
  playOut(choose, limit = 50_000) {
    for (let turn = 0; turn < limit && !this.result.outcome; turn++) this.press(choose(this, turn));
    return this.result;
  }
}

/** The keys of a shortest walk over open squares to a goal, or undefined. */
export function route(start, isOpen, isGoal) {
  const reached = new Map([[String(start), { place: start, keys: [] }]]);
  for (const { place, keys } of reached.values()) {
    if (isGoal(place, keys)) return keys;
    for (const key of Object.keys(STEPS)) {
      const next = moved(place, key);
      if (!reached.has(String(next)) && isOpen(next)) reached.set(String(next), { place: next, keys: [...keys, key] });
    }
  }
  return undefined;
}
