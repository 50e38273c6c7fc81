import { createStore, del, get, set } from "idb-keyval";
import type { Value } from "../../machine/value";

const VERSION = 1;
const store = createStore("russet-values", "values");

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
    if (!this.known.has(name)) {
      this.known.set(name, undefined);
      void this.attempt(() => get<Value>(this.key(name), store)).then((value) => {
        this.known.set(name, value ?? null);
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
    for (const name of this.unwritten) void this.attempt(() => set(this.key(name), this.known.get(name), store));
    this.unwritten.clear();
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
