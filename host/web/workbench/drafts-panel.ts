import { create, dateAndTime, download, element } from "../dom";
import type { StoredDraft } from "./drafts";
import { Project } from "./project";

export interface DraftActions {
  open(project: Project): void;
  delete(id: string): void;
}

export function downloadProject(project: Project): void {
  const { name, bytes } = project.packed();
  download(name, bytes);
}

export function showDrafts(drafts: StoredDraft[], openId: string | undefined, actions: DraftActions): void {
  const items = drafts.map((stored) => itemFor(stored, stored.id === openId, actions));
  const none = create("li", {}, "No drafts yet. Whatever you change is kept here as you type.");
  element("drafts").replaceChildren(...(items.length > 0 ? items : [none]));
}

function itemFor(stored: StoredDraft, isOpen: boolean, actions: DraftActions): HTMLElement {
  const { id, draft, record } = stored;
  const title = draft?.title ?? "A draft that cannot be read";
  const key = (label: string, onclick: () => void): HTMLElement =>
    create("button", { ariaLabel: `${label} ${title}`, onclick }, label);
  const when = draft && dateAndTime(draft.changedAt);
  const about = draft ? `${draft.origin ? `copy of ${draft.origin}, ` : ""}${when}` : "damaged, or from a newer Russet";
  const name = create("span", {}, create("b", {}, title), create("small", {}, about));
  const save = (): void => (draft ? downloadProject(Project.fromDraft(stored)) : download("draft.json", record));
  const remove = (): void => {
    if (!confirm(`Delete “${title}”, with its scores and progress? This cannot be undone.`)) return;
    actions.delete(id);
    element("drafts-panel").focus();
  };
  return create(
    "li",
    { className: "row", ariaCurrent: String(isOpen) },
    name,
    draft ? key("Open", () => actions.open(Project.fromDraft(stored))) : "",
    key("Download", save),
    key("Delete", remove),
  );
}
