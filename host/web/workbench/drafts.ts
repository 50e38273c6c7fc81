// Drafts go in local storage, which has taken a write by the time that it returns: a reload cannot lose the last key.
import * as v from "valibot";
import { whereAllowed } from "../where-allowed";

const PREFIX = "russet/draft/";
export const DRAFT_VERSION = 1;

const DraftSchema = v.pipe(
  v.object({
    version: v.literal(DRAFT_VERSION),
    title: v.string(),
    /** The shipped game that it is a copy of. */
    origin: v.optional(v.string()),
    /** In milliseconds since 1970. */
    changedAt: v.number(),
    main: v.string(),
    /** A shipped library is among them only if it has been changed. */
    files: v.array(v.tuple([v.string(), v.string()])),
  }),
  v.check(({ main, files }) => files.some(([name]) => name === main)),
);

export type Draft = v.InferOutput<typeof DraftSchema>;

export interface StoredDraft {
  id: string;
  /** Exactly as it is stored. */
  record: string;
  /** Absent if the record is damaged, or is from a newer Russet. */
  draft?: Draft;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function draftOwner(id: string): string[] {
  return ["draft", id];
}

export class Drafts {
  /** Records that storage would not take. They last as long as the page. */
  private readonly unkept = new Map<string, string>();

  /** @param storage Merely getting it throws where storage is blocked. */
  constructor(private readonly storage: () => Storage = () => localStorage) {}

  get hasUnkept(): boolean {
    return this.unkept.size > 0;
  }

  /** The latest first. */
  list(): StoredDraft[] {
    const keys = whereAllowed(() => Object.keys(this.storage())) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const found = [...new Set([...ids, ...this.unkept.keys()])].flatMap((id) => this.read(id) ?? []);
    return found.sort((a, b) => (b.draft?.changedAt ?? 0) - (a.draft?.changedAt ?? 0));
  }

  read(id: string): StoredDraft | undefined {
    const record = this.recordOf(id);
    return record === undefined ? undefined : { id, record, draft: parseDraft(record) };
  }

  /**
   * Stores a draft in place of what this tab last saw of it. If another tab has changed it since, both are worth
   * keeping, so this one gets a new id.
   */
  write(draft: Draft, seen: Omit<StoredDraft, "draft">): StoredDraft {
    const present = this.recordOf(seen.id);
    const id = present === undefined || present === seen.record ? seen.id : newDraftId();
    const record = JSON.stringify(draft);
    try {
      this.storage().setItem(PREFIX + id, record);
      this.unkept.delete(id);
    } catch {
      this.unkept.set(id, record);
    }
    return { id, record, draft };
  }

  delete(id: string): void {
    this.unkept.delete(id);
    whereAllowed(() => this.storage().removeItem(PREFIX + id));
  }

  private recordOf(id: string): string | undefined {
    return this.unkept.get(id) ?? whereAllowed(() => this.storage().getItem(PREFIX + id)) ?? undefined;
  }
}

function parseDraft(record: string): Draft | undefined {
  try {
    return v.parse(DraftSchema, JSON.parse(record));
  } catch {
    return undefined;
  }
}
