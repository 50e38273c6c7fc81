import { createStore, del, get, set } from "idb-keyval";
import type { Value } from "../../machine/value";
import type { Notice } from "../protocol";

const VERSION = 1;
const store = createStore("russet-values", "values");

export const STORAGE_WARNING: Notice = {
  severity: "warning",
  heading: "This browser's storage is blocked or full.",
  details: ["You can play on, but scores and progress will be lost when you leave the game."],
};

/** Counts the writes of every game in every tab. What was fetched before another's write may be out of date. */
let writes = 0;
const otherTabs = new BroadcastChannel("russet-values");
otherTabs.onmessage = () => writes++;

export function forgetValues(owner: string[]): Promise<void> {
  // A list sorts after every name.
  return del(IDBKeyRange.bound([VERSION, owner], [VERSION, owner, []]) as unknown as IDBValidKey, store);
}

/** One game's stored values. Each is an entry of its own, so two tabs never wipe each other's. */
export class StoredValues {
  /** Undefined while a value is being fetched. */
  private readonly known = new Map<string, Value | null | undefined>();
  private readonly unwritten = new Set<string>();
  private hasFailed = false;
  private writesSeen = writes;
  private justFetched?: string;

  /**
   * @param owner Whose values these are. No two games may share it.
   * @param onFailure Hears the first time that storage is blocked or full. Values then last until the game is closed.
   */
  constructor(
    private readonly owner: string[],
    private readonly onFetched: () => void,
    private readonly onFailure: () => void,
  ) {}

  read(name: string): Value | null | undefined {
    // A value that has only just come is used as it is, or a tab that stores at every frame would keep this one waiting.
    if (this.writesSeen !== writes && name !== this.justFetched && !this.hasFailed) this.forgetFetched();
    this.justFetched = undefined;
    if (!this.known.has(name)) {
      this.known.set(name, undefined);
      void this.attempt(() => get<Value>(this.key(name), store)).then((value) => {
        this.known.set(name, this.known.get(name) ?? value ?? null);
        this.justFetched = name;
        this.onFetched();
      });
    }
    return this.known.get(name);
  }

  write(name: string, value: Value): void {
    this.known.set(name, value);
    this.unwritten.add(name);
  }

  /** Writes are gathered, as a game may store the same name many times in a frame. */
  flush(): void {
    for (const name of this.unwritten) {
      void this.attempt(() => set(this.key(name), this.known.get(name), store)).then(() => otherTabs.postMessage(null));
      writes++;
      this.writesSeen++;
    }
    this.unwritten.clear();
  }

  private forgetFetched(): void {
    this.writesSeen = writes;
    for (const [name, value] of this.known)
      if (value !== undefined && !this.unwritten.has(name)) this.known.delete(name);
  }

  private key(name: string): IDBValidKey {
    return [VERSION, this.owner, name];
  }

  private async attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch {
      if (!this.hasFailed) this.onFailure();
      this.hasFailed = true;
      return undefined;
    }
  }
}
